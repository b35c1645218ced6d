package dev.configtranslator.application.store;

import static dev.configtranslator.fixtures.ResourceYaml.buildResourceYaml;
import static dev.configtranslator.fixtures.ResourceYaml.buildTunnelYaml;
import static dev.configtranslator.reconciler.fixture.FleetFixture.PORT_NAME;
import static dev.configtranslator.reconciler.fixture.FleetFixture.TUNNEL_FILE;
import static dev.configtranslator.reconciler.fixture.RingFleet.MISMATCHED_PSEUDOWIRE_REGEX;
import static org.assertj.core.api.Assertions.assertThat;

import dev.configtranslator.application.fixture.GitFleetFixture;
import dev.configtranslator.application.query.preview.ChangePreview;
import dev.configtranslator.model.manifest.MassDeleteThreshold;
import dev.configtranslator.model.manifest.ResourceId;
import dev.configtranslator.reconciler.fixture.RingFleet;
import dev.configtranslator.reconciler.pipeline.DeviceReport;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.eclipse.jgit.api.Git;
import org.eclipse.jgit.api.errors.GitAPIException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Pins, rollbacks and the mass-delete guard work when the Git history is rewritten or is not in the cache. */
class HistoryRewriteTest {
    private GitFleetFixture fleet;

    @BeforeEach
    void createFixture(@TempDir Path directory) {
        fleet = new GitFleetFixture(directory);
    }

    @AfterEach
    void closeFixture() {
        fleet.close();
    }

    @Test
    void haltedChangeStaysPinnedInEmptyCacheWhileUnrelatedChangesApply() {
        RingFleet ring = RingFleet.deployRing(fleet, 12, "");
        fleet.addVpn("v", "r0");
        fleet.deploySuccessfully();
        ring.breakPseudowires();
        fleet.translateAndReconcile();
        fleet.replaceInFile("services/t5.yaml", "desc1", "desc2");
        fleet.replaceInFile("services/v.yaml", "first", "second");
        fleet.writeFile(
                "services/new.yaml",
                buildResourceYaml("L3VPN", "new", "sites: [{name: x, deviceName: r7, interface: Gi0/0/0/5, vlan: 9}]"));
        fleet.deletePath("services/t9.yaml");
        assertThat(fleet.previewWorkingCopy(false))
                .returns(false, ChangePreview::hasFailed)
                .matches(preview ->
                        preview.notes().stream().anyMatch(note -> note.startsWith("the change to L2Tunnel t5 waits")));
        fleet.translateAndReconcile().assertSucceeded();

        fleet.devices.setDescriptionOutOfBand("r3", PORT_NAME + ".4", "drift");
        fleet.useEmptyCache();
        fleet.reconciler.reconcileAll().assertFailed();
        assertThat(Stream.of(MISMATCHED_PSEUDOWIRE_REGEX, "desc2", "drift", "second", "0/0/0/5.9", "0/0/0/2.10\"")
                        .map(ring::countMatches))
                .containsExactly(0L, 0L, 0L, 1L, 1L, 0L);

        ring.restorePseudowires();
        fleet.translateAndReconcile().assertSucceeded();
        assertThat(Stream.of(MISMATCHED_PSEUDOWIRE_REGEX, "desc2").map(ring::countMatches))
                .containsExactly(0L, 2L);
        assertThat(fleet.readRollouts()).isEmpty();
    }

    @Test
    void haltedRolloutStaysHaltedAfterHistoryRewrite() {
        fleet.translateSuccessfully();
        String earlierCommit = fleet.git.fetchTipId("main");
        RingFleet ring = RingFleet.deployRing(fleet, 12, "");
        fleet.writeFile("services/x.yaml", buildTunnelYaml("x", 99, 99, "edge01", "edge02"));
        ring.breakPseudowires();
        fleet.translateAndReconcile();
        fleet.faults.receivedEdits.clear();
        assertThat(fleet.checkReadiness("t7"))
                .matches(
                        readiness -> readiness.terminal() && readiness.message().contains("is halted"));
        fleet.writeFile("services/y.yaml", buildTunnelYaml("y", 98, 98, "r6", "r7"));
        ChangePreview preview = fleet.previewWorkingCopy(true);
        assertThat(preview.getAffectedServices()).map(ResourceId::getName).containsExactly("y");
        assertThat(preview.getAffectedDevices()).map(DeviceReport::deviceName).containsExactly("r6", "r7");

        fleet.git.squashDeviceConfigsBranch("main");
        fleet.useEmptyCache();
        fleet.assertHalted(fleet.reconciler.reconcileAll());
        assertThat(fleet.faults.receivedEdits).isEmpty();

        String haltedCommit = fleet.git.fetchTipId("main");
        fleet.git.resetDeviceConfigsBranch("main", earlierCommit);
        fleet.reconciler.maxDeletes = 1;
        fleet.reconciler.reconcileAll();
        fleet.reconciler.maxDeletes = MassDeleteThreshold.DEFAULT_MAX;
        fleet.git.resetDeviceConfigsBranch("main", haltedCommit);
        fleet.assertHalted(fleet.reconciler.reconcileAll());
        assertThat(ring.countMatches(MISMATCHED_PSEUDOWIRE_REGEX)).isZero();
    }

    @Test
    void rollsBackAfterHistoryRewrite() {
        fleet.deploySuccessfully();
        Map<String, String> originalConfigs = fleet.devices.readRunningConfigs();
        fleet.faults.rejectTransactions("edge03", "desc1");
        fleet.replaceInFile(TUNNEL_FILE, "edge02", "edge03");
        fleet.translateSuccessfully();

        fleet.git.squashDeviceConfigsBranch("main");
        fleet.useEmptyCache();
        fleet.reconciler.reconcileAll().assertFailed();

        assertThat(fleet.devices.readRunningConfigs()).isEqualTo(originalConfigs);
    }

    @ParameterizedTest
    @ValueSource(strings = {"edge02", "edge03"})
    void doesNotDeleteServiceOnRejectionAfterStatusBranchIsSquashed(String secondDevice) {
        fleet.deploySuccessfully();
        fleet.replaceInFile(TUNNEL_FILE, "desc1", "desc2");
        fleet.replaceInFile(TUNNEL_FILE, "edge02", secondDevice);
        fleet.faults.unreachableDevices.add(secondDevice);
        fleet.translateAndReconcile();

        fleet.git.squashDeviceConfigsBranch("status/main");
        fleet.faults.unreachableDevices.clear();
        fleet.faults.rejectTransactions(secondDevice, "desc2");
        fleet.reconciler.reconcileAll().assertFailed();

        assertThat(fleet.devices.readRunningConfig("edge01")).contains("2.200");
    }

    @Test
    void blocksMassDeleteByBranchResetInEveryZone() {
        fleet.deploySuccessfully();
        Map<String, String> originalConfigs = fleet.devices.readRunningConfigs();
        String earlierCommit = fleet.git.fetchTipId("main");
        fleet.addTunnels(8);
        fleet.replaceInTunnels(8, "edge02", "edge03");
        fleet.deploySuccessfully();
        fleet.faults.receivedEdits.clear();
        fleet.git.resetDeviceConfigsBranch("main", earlierCommit);

        Stream.of("zone0", "zone1", "zone0")
                .forEach(zone -> fleet.reconciler.reconcileAll(zone).assertMassDeleteBlocked(8));
        assertThat(fleet.faults.receivedEdits).isEmpty();

        fleet.reconciler.allowedDeletes = 8;
        fleet.reconciler.reconcileAll().assertSucceeded();
        assertThat(fleet.devices.readRunningConfigs()).isEqualTo(originalConfigs);
    }

    @Test
    void doesNotBlockMassDeleteThatTranslatorCommitted() {
        fleet.addTunnels(8);
        fleet.deploySuccessfully();
        fleet.deletePath("services");
        fleet.translateWithConfirmedDeletes(9);
        fleet.git.writeDeviceConfigsFiles(Map.of("README.md", "An unrelated manual edit"));

        fleet.reconciler.reconcileAll().assertSucceeded();

        assertThat(fleet.devices.readRunningConfig("edge01")).isEqualTo("{}");
    }

    @Test
    void treatsAmendedTranslatorCommitAsManualEdit(@TempDir Path cloneDirectory) throws GitAPIException {
        fleet.addTunnels(8);
        fleet.deploySuccessfully();
        fleet.writeFile("README.md", "changed");
        fleet.translateSuccessfully();

        try (var clone = Git.cloneRepository()
                .setURI(fleet.git.deviceConfigsRepository.toString())
                .setBranch("main")
                .setDirectory(cloneDirectory.toFile())
                .call()) {
            clone.rm().addFilepattern("configurations/zone0/service").call();
            clone.commit()
                    .setAmend(true)
                    .setMessage(clone.log().call().iterator().next().getFullMessage())
                    .setCommitter("Operator", "operator@example.com")
                    .call();
            clone.push().setForce(true).call();
        }

        fleet.reconciler.reconcileAll().assertMassDeleteBlocked(9);
    }
}
