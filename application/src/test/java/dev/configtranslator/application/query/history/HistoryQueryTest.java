package dev.configtranslator.application.query.history;

import static dev.configtranslator.fixtures.ResourceYaml.buildTunnelYaml;
import static dev.configtranslator.reconciler.fixture.FleetFixture.TUNNEL_FILE;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import dev.configtranslator.application.fixture.GitFleetFixture;
import dev.configtranslator.fixtures.DeviceFaults;
import dev.configtranslator.git.repository.Mirror;
import dev.configtranslator.git.repository.PendingCommit;
import dev.configtranslator.git.repository.Snapshot;
import dev.configtranslator.model.document.Json;
import dev.configtranslator.model.manifest.DeviceId;
import dev.configtranslator.reconciler.inventory.FleetSnapshot;
import dev.configtranslator.reconciler.state.TransactionOutcome;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HistoryQueryTest {
    private static final String STATUS_BRANCH = "status/main";

    private GitFleetFixture fleet;

    @BeforeEach
    void createFixture(@TempDir Path directory) {
        fleet = new GitFleetFixture(directory);
    }

    @AfterEach
    void closeFixture() {
        fleet.close();
    }

    /** Returns one line for each resource or Config that an event changed, newest first. */
    private static List<String> listChanges(List<HistoryEvent> events) {
        return events.stream()
                .flatMap(event -> switch (event) {
                    case HistoryEvent.Translated translation ->
                        translation.changes().entrySet().stream()
                                .map(change -> change.getKey() + " " + change.getValue());
                    case HistoryEvent.TransactionSent transaction ->
                        transaction.configChanges().stream()
                                .map(change -> "%s %s: %s %s"
                                        .formatted(
                                                transaction.deviceName(),
                                                transaction.outcome(),
                                                change.config().service(),
                                                change.reason()));
                })
                .toList();
    }

    private static HistoryEvent.TransactionSent getLastTransaction(List<HistoryEvent> events) {
        return Iterables.filter(events, HistoryEvent.TransactionSent.class)
                .iterator()
                .next();
    }

    @Test
    void listsLargeTransactionFailedCommitAndRemovedDevice() {
        fleet.addTunnels(100);
        fleet.writeFile("services/z.yaml", buildTunnelYaml("z", 300, 300, "edge01", "edge03"));
        fleet.deploySuccessfully();
        fleet.replaceInFile("services/t7.yaml", "edge02", "edge09");
        fleet.deletePath("services/z.yaml");
        fleet.deletePath("nodes/edge03.yaml");
        String failedCommit = fleet.pushWorkingCopy();
        fleet.translateAndListErrors();
        fleet.reconciler.reconcilePending();

        fleet.useEmptyCache();
        List<HistoryEvent> events = fleet.readServiceHistory("t7");

        assertThat(listChanges(events))
                .startsWith("L2Tunnel t7 failed")
                .endsWith("L2Tunnel t7 added")
                .contains("edge01 APPLIED: L2Tunnel t7 ADDED", "edge02 APPLIED: L2Tunnel t7 ADDED");
        var failure = (HistoryEvent.Translated) events.getFirst();
        assertThat(failure.commits())
                .map(commit -> commit.id() + " " + commit.subject())
                .containsExactly(failedCommit + " A change");
        assertThat(failure.error()).contains("edge09");
        // The audit log omits the leaves of a large transaction, so these are the items of the Config.
        assertThat(getLastTransaction(events).configChanges().getFirst().leaves())
                .anyMatch(leaf -> Json.write(leaf.after()).contains("\"outer-range1-low\":7"));
        fleet.useEmptyCache();
        assertThat(listChanges(fleet.readDeviceHistory("edge03")))
                .containsSubsequence(
                        "edge03 APPLIED: L2Tunnel z REMOVED",
                        "L2Tunnel z removed",
                        "edge03 APPLIED: L2Tunnel z ADDED",
                        "L2Tunnel z added");
    }

    @Test
    void listsTransactionsOfRenamedAndThenRemovedDevice() {
        fleet.deploySuccessfully();
        fleet.writeFile(
                "nodes/edge02.yaml",
                fleet.readFile("nodes/edge02.yaml").replace("edge02", "pe2") + "  hostName: edge02\n");
        fleet.replaceInFile(TUNNEL_FILE, "edge02", "pe2");
        fleet.deploySuccessfully();
        fleet.deletePath(TUNNEL_FILE);
        fleet.deletePath("nodes/edge02.yaml");
        fleet.deploySuccessfully();

        fleet.useEmptyCache();

        assertThat(listChanges(fleet.readDeviceHistory("pe2")))
                .containsSubsequence("pe2 APPLIED: L2Tunnel a REMOVED", "pe2 APPLIED: L2Tunnel a ADDED");
    }

    private void translateRemovalOfEdge02() {
        fleet.deploySuccessfully();
        fleet.deletePath(TUNNEL_FILE);
        fleet.deletePath("nodes/edge02.yaml");
        fleet.translateSuccessfully();
    }

    private void replaceLastStatusMessage(String message) {
        FleetSnapshot snapshot = fleet.readFleet();
        assertThat(snapshot.statusStore()
                        .streamHistory(snapshot.statusSnapshot())
                        .findFirst()
                        .orElseThrow()
                        .findRemovedDevices())
                .containsExactly(new DeviceId("edge02"));
        Mirror mirror = fleet.getRepository().mirror();
        Snapshot tip = mirror.fetchBranch(STATUS_BRANCH).tip();
        Snapshot parent = mirror.streamFirstParentHistory(STATUS_BRANCH, tip)
                .findFirst()
                .orElseThrow()
                .parent();
        try (PendingCommit draft = mirror.beginCommit(parent)) {
            for (String path : tip.getPathsChangedSince(parent)) {
                Optional.ofNullable(tip.findFile(path))
                        .ifPresentOrElse(
                                file -> draft.getEdits().writeText(path, tip.readText(file)),
                                () -> draft.getEdits().deleteFile(path));
            }
            fleet.git.resetDeviceConfigsBranch(STATUS_BRANCH, parent.getId());
            assertThat(mirror.pushCommit(STATUS_BRANCH, draft.createCommit(message)))
                    .isTrue();
        }
    }

    /**
     * The outcome of a removed device's last transaction does not depend on whether the commit message lists the
     * device.
     */
    @ParameterizedTest
    @CsvSource({
        "'- edge01: applied', APPLIED",
        "'- edge02: cleaned and forgotten', APPLIED",
        "'- edge02: forgotten', UNKNOWN"
    })
    void derivesOutcomeFromCommitWithoutOperationTrailer(String listedLine, TransactionOutcome.Status expectedOutcome) {
        translateRemovalOfEdge02();
        fleet.reconciler.reconcileAll().assertSucceeded();

        replaceLastStatusMessage("Record 60 routers\n\n" + listedLine + "\n");

        assertThat(getLastTransaction(fleet.readDeviceHistory("edge02")).outcome())
                .isEqualTo(expectedOutcome);
    }

    @Test
    void reportsUnknownOutcomeWhenOperatorForgetsDevice() {
        translateRemovalOfEdge02();
        fleet.faults.beforeCommit = received -> {
            if (received.device().equals("edge02")) {
                fleet.faults.setNextFault("edge02", DeviceFaults.Fault.DROP_REQUEST);
            }
        };
        fleet.reconciler.reconcileAll().assertFailed();

        fleet.forgetDevice("edge02");

        assertThat(getLastTransaction(fleet.readDeviceHistory("edge02")).outcome())
                .isEqualTo(TransactionOutcome.Status.UNKNOWN);
    }
}
