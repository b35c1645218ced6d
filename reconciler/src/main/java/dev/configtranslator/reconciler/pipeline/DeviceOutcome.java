package dev.configtranslator.reconciler.pipeline;

import dev.configtranslator.device.api.DeviceException;
import dev.configtranslator.reconciler.inventory.ManagedDevice;
import dev.configtranslator.reconciler.plan.SyncStatus;
import dev.configtranslator.reconciler.state.DeviceStatus;
import java.util.List;
import java.util.Set;

/** How the reconcile of one device ended. */
sealed interface DeviceOutcome {
    DeviceReport toReport();

    /** The configuration was not read, so there is nothing to record. */
    record Skipped(ManagedDevice device, DeviceStatus status, Set<String> retainedPaths) implements DeviceOutcome {
        @Override
        public DeviceReport toReport() {
            return DeviceReport.of(device, status, List.of(), retainedPaths);
        }
    }

    /** The device answered every request. Some of its Configs may still be rejected or not attempted. */
    record Completed(DeviceProgress progress, DeviceStatus status) implements DeviceOutcome {
        @Override
        public DeviceReport toReport() {
            return DeviceReport.of(
                    progress.state().device(),
                    status,
                    progress.transactions(),
                    progress.journal().getOwnership().retainedPaths());
        }
    }

    /** The reconcile ended with {@code cause}, after the device had accepted {@code transactions}. */
    record Failed(
            ManagedDevice device,
            DeviceJournal journal,
            List<DeviceReport.AppliedTransaction> transactions,
            DeviceException cause)
            implements DeviceOutcome {
        static Failed of(DeviceProgress progress, DeviceException cause) {
            return new Failed(progress.state().device(), progress.journal(), progress.transactions(), cause);
        }

        DeviceStatus getStatus() {
            return journal.record().status().withStatus(SyncStatus.of(cause), cause.getMessage());
        }

        @Override
        public DeviceReport toReport() {
            return DeviceReport.of(
                    device, getStatus(), transactions, journal.getOwnership().retainedPaths());
        }
    }
}
