package dev.configtranslator.reconciler.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.configtranslator.model.error.EnvironmentException;
import dev.configtranslator.reconciler.fixture.InMemoryLabFixture;
import dev.configtranslator.reconciler.fixture.OutOfBandEditor;
import dev.configtranslator.reconciler.plan.SyncStatus;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class BatchTest {
    private static final int CONFIG_COUNT = 60;

    private final InMemoryLabFixture fixture = new InMemoryLabFixture();
    private final OutOfBandEditor editor = fixture.addDevice("r");

    @BeforeEach
    void commitSixtyConfigsWithThreePathsEach() {
        fixture.reconciler.batchSize = 30;
        IntStream.range(0, CONFIG_COUNT)
                .forEach(i -> fixture.putConfig(
                        "r",
                        "c" + i,
                        "",
                        "priority: 10, config: [{path: '/ports/port[name=" + i + "]', value: {note: x, up: true}}]"));
        fixture.commitFiles();
    }

    private void assertInitialSyncSendsWholeConfigsInBoundedBatchesDespiteKill() {
        fixture.getFaults().receivedEdits.clear();
        fixture.transactionsUntilKill.set(3);
        assertThatThrownBy(fixture.reconciler::reconcileAll).isInstanceOf(EnvironmentException.class);
        fixture.transactionsUntilKill.set(Integer.MAX_VALUE);

        assertThat(fixture.reconciler.reconcileAll().getReport("r").syncStatus())
                .isEqualTo(SyncStatus.APPLIED);
        assertThat(editor.getValuesByPath()).hasSize(3 * CONFIG_COUNT);
        assertThat(fixture.getFaults().receivedEdits)
                .allMatch(received -> received.operations().size() <= 10);
        assertThat(fixture.getFaults().receivedEdits.stream().flatMap(received -> received.operations().stream()))
                .as("exactly one write for each Config")
                .hasSize(CONFIG_COUNT);
    }

    @Test
    void batchesInitialSyncRestoreOfErasedDeviceAndDeletion() {
        assertInitialSyncSendsWholeConfigsInBoundedBatchesDespiteKill();

        editor.deletePath("/lab:ports");
        assertInitialSyncSendsWholeConfigsInBoundedBatchesDespiteKill();

        IntStream.range(0, CONFIG_COUNT).forEach(i -> fixture.putConfig("r", "c" + i, "", null));
        fixture.commitFiles();
        assertThat(fixture.reconciler.reconcileAll().getReport("r").transactions())
                .hasSizeGreaterThan(1);
        assertThat(editor.getRunningJson()).isEqualTo("{}");
    }
}
