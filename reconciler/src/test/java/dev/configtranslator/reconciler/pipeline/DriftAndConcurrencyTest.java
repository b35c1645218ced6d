package dev.configtranslator.reconciler.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.configtranslator.fixtures.DeviceFaults;
import dev.configtranslator.fixtures.FakeDeviceFaults;
import dev.configtranslator.model.error.ReasonCode;
import dev.configtranslator.reconciler.fixture.ReconcilerRunner;
import dev.configtranslator.reconciler.fixture.RunOutcome;
import dev.configtranslator.reconciler.inventory.FleetSnapshot;
import dev.configtranslator.reconciler.inventory.ManagedDevice;
import dev.configtranslator.reconciler.plan.SyncStatus;
import dev.configtranslator.reconciler.state.DeviceRecord;
import dev.configtranslator.reconciler.state.StatusOperation;
import dev.configtranslator.reconciler.state.StatusSnapshot;
import dev.configtranslator.reconciler.state.StatusWriter;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** Covers drift, resyncs, dry runs, concurrent reconcilers and in-doubt transactions. */
class DriftAndConcurrencyTest extends AbstractSingleDeviceTest {
    @Test
    void repairsRevertiveDriftReportsOtherDriftAndIgnoresUnmanagedConfig() {
        putPortConfig("a", 10, "{note: ours}");
        putPortConfig("b", "", "priority: 10, revertive: false", "{vlan: 1}");
        fixture.commitAndReconcile();
        Optional<String> statusId = fixture.readStatus(StatusSnapshot::findId);
        editor.replaceValue(PORT_PATH + "/up", "true");
        assertThat(fixture.commitAndReconcile().transactions()).isEmpty();
        assertThat(fixture.readStatus(StatusSnapshot::findId)).isEqualTo(statusId);

        editor.deletePath(PORT_PATH + "/note");
        editor.replaceValue(PORT_PATH + "/vlan", "2");

        assertThat(formatConfigStatus(fixture.commitAndReconcile(), "b"))
                .contains("Drifted", "is 2", "desired value is 1");
        assertPort("'up':true,'vlan':2,'note':'ours'");
    }

    @Test
    void suspendsRepairOfLeafThatDriftsAgainWithinRepairWindow() {
        fixture.reconciler.repairWindow = Duration.ofMinutes(5);
        putPortConfig("a", 10, "{note: ours, up: true}");
        fixture.commitAndReconcile();
        editor.mergeValue(PORT_PATH, "{'note': 'testing'}");
        fixture.commitAndReconcile();
        fixture.clock.advanceTime(Duration.ofMinutes(5));
        editor.mergeValue(PORT_PATH, "{'note': 'testing'}");
        fixture.commitAndReconcile();
        assertPort("'note':'ours','up':true");

        editor.mergeValue(PORT_PATH, "{'note': 'testing', 'up': false}");

        assertThat(fixture.reconciler
                        .reconcileAll()
                        .assertSingleConfigStatus(SyncStatus.DRIFTED, ReasonCode.REPEATED_DRIFT)
                        .message())
                .contains("resume a");
        assertThat(fixture.commitAndReconcile().transactions()).isEmpty();
        assertPort("'note':'testing','up':true");
    }

    @Test
    void resyncReadsConfigOnlyWhenDeviceCommitHistoryChanged() {
        putPortConfig("a", 10, "{note: ours}");
        fixture.commitAndReconcile();
        ReconcilerRunner.Watcher watcher = fixture.reconciler.createWatcher();
        watcher.resyncDevices();
        fixture.getFaults().configReadCount.set(0);

        watcher.resyncDevices();
        assertThat(fixture.getFaults().configReadCount).hasValue(0);

        editor.replaceValue(PORT_PATH + "/note", "'drift'");
        watcher.resyncDevices();
        assertPort("'note':'ours'");
    }

    @Test
    void dryRunReportsExactEditAndWritesNothing() {
        putPortConfig("a", 10, "{note: ours, tags: [t]}");
        fixture.commitFiles();

        RunOutcome dryRunOutcome = fixture.reconciler.reconcileAsDryRun();

        assertThat(fixture.readStatus(StatusSnapshot::findId)).isEmpty();
        fixture.reconciler.reconcileAll();
        assertThat(fixture.getFaults().receivedEdits)
                .map(FakeDeviceFaults.ReceivedEdit::edit)
                .containsExactly(dryRunOutcome.getTransactions().getFirst().edit());
    }

    @Test
    void onlyOneOfTwoReconcilersWithSameRecordMaySend() {
        putPortConfig("a", 10, "{note: ours}");
        fixture.commitFiles();

        List<Boolean> compareAndSetResults = fixture.withRepository(repository ->
                repository.withFleetSnapshot(firstFleet -> repository.withFleetSnapshot(
                        secondFleet -> List.of(writeInitialRecord(firstFleet), writeInitialRecord(secondFleet)))));

        assertThat(compareAndSetResults).containsExactly(true, false);
    }

    private static boolean writeInitialRecord(FleetSnapshot fleet) {
        ManagedDevice device = fleet.getDevice("r");
        DeviceRecord record = device.getRecordOrInitial();
        return fleet.openStatusWriter()
                .compareAndSetRecord(
                        new StatusWriter.RecordUpdate(device.id(), record, record, "about to send"),
                        StatusOperation.UPDATE);
    }

    @Test
    void lostTransactionDoesNotTakeOwnershipOfLaterOutOfBandEdit() {
        putPortConfig("a", 10, "{note: ours, up: true, shut: [null]}");
        fixture.getFaults().setNextFault("r", DeviceFaults.Fault.DROP_REQUEST);
        assertThat(fixture.commitAndReconcile().syncStatus()).isEqualTo(SyncStatus.UNREACHABLE);
        editor.replaceValue(PORT_PATH, "{'note': 'theirs', 'shut': [null]}");

        removeAndReconcile("a");

        assertPort("'note':'theirs','shut':[null]");
    }

    @Test
    void preexistingValueStaysUnmanagedWhenInDoubtConfigBecomesInvalid() {
        editor.replaceValue("/lab:filter/rule[name=k]/action", "'theirs'");
        String originalConfig = editor.getRunningJson();
        fixture.putConfig(
                "r",
                "a",
                "",
                "priority: 10, config: [{path: '/filter/rule[name=k]/action', value: theirs}, {path: '" + PORT_PATH
                        + "/up', value: true}]");
        fixture.getFaults().setNextFault("r", DeviceFaults.Fault.DROP_RESPONSE);
        fixture.commitAndReconcile();
        putPortConfig("a", 10, "{vlan: 0}");
        fixture.commitAndReconcile();

        removeAndReconcile("a");

        assertThat(editor.getRunningJson()).isEqualTo(originalConfig);
    }
}
