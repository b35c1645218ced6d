package dev.configtranslator.application.integration;

import static org.assertj.core.api.Assertions.assertThat;

import dev.configtranslator.fixtures.FaultInjector;
import dev.configtranslator.gnmi.SetRequestFormatter;
import dev.configtranslator.reconciler.fixture.OutOfBandEditor;
import dev.configtranslator.reconciler.fixture.RunOutcome;
import dev.configtranslator.reconciler.state.StatusSnapshot;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Covers what depends on the gNMI wire format, or on a cache that fetches history on demand. */
class GitAndGrpcTest {
    private static final String ORPHAN_FIELDS = "priority: 10, lifecycle: {deletionPolicy: orphan}";

    private GitAndGrpcLabFixture fixture;
    private OutOfBandEditor editor;

    @BeforeEach
    void startFixture(@TempDir Path directory) throws IOException {
        fixture = new GitAndGrpcLabFixture(directory);
        editor = fixture.addDevice("r");
    }

    @AfterEach
    void closeFixture() {
        fixture.close();
    }

    private void putPortConfig(String name, String specFields, String value) {
        fixture.putConfig(
                "r", name, "", specFields + ", config: [{path: '/lab:ports/port[name=p]', value: " + value + "}]");
    }

    @Test
    void dryRunReportsExactRequestAndWritesNothing() {
        putPortConfig("a", "priority: 10", "{note: ours, tags: [t]}");
        fixture.commitFiles();

        RunOutcome dryRunOutcome = fixture.reconciler.reconcileAsDryRun();

        assertThat(fixture.readStatus(StatusSnapshot::findId)).isEmpty();
        fixture.reconciler.reconcileAll();
        assertThat(fixture.getFaults().receivedSetRequests)
                .map(FaultInjector.ReceivedSetRequest::message)
                .map(SetRequestFormatter::listOperations)
                .containsExactly(dryRunOutcome.getTransactions().getFirst().formatOperations());
    }

    @Test
    void deletesEntryByIdentityKeyWithoutModule() {
        putPortConfig("a", "priority: 10", "{unit: [{id: 1, medium: fibre}]}");
        putPortConfig("b", "priority: 10", "{}");
        fixture.commitAndReconcile();

        fixture.putConfig("r", "a", "", null);
        fixture.commitAndReconcile();

        assertThat(editor.getRunningJson()).isEqualTo("{'lab:ports':{'port':[{'name':'p'}]}}");
        assertThat(fixture.getFaults()
                        .receivedSetRequests
                        .getLast()
                        .message()
                        .getDelete(0)
                        .getElem(2)
                        .getKeyMap())
                .containsEntry("medium", "fibre");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 9})
    void honorsUnappliedOrphanPolicyDespitePushesDuringHistoryFetch(int pushCount) {
        putPortConfig("a", "priority: 10", "{note: customer}");
        fixture.commitAndReconcile();
        putPortConfig("a", ORPHAN_FIELDS, "{note: customer}");
        fixture.commitFiles();
        fixture.putConfig("r", "a", "", null);
        fixture.commitFiles();
        fixture.cacheDirectoryName = "empty";
        fixture.reconciler.afterFleetRead = () -> IntStream.range(0, pushCount).forEach(_ -> fixture.commitFiles());

        fixture.reconciler.reconcileAll().assertSucceeded();

        assertThat(editor.getRunningJson()).isEqualTo("{'lab:ports':{'port':[{'name':'p','note':'customer'}]}}");
    }
}
