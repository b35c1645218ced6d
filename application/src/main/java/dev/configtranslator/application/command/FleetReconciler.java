package dev.configtranslator.application.command;

import dev.configtranslator.reconciler.inventory.FleetRepository;
import dev.configtranslator.reconciler.pipeline.DeviceReport;
import dev.configtranslator.reconciler.pipeline.ReconcilePipeline;
import dev.configtranslator.reconciler.pipeline.ReconcileSettings;
import dev.configtranslator.reconciler.schedule.RunMode;
import java.util.List;

/** Reconciles the devices of the served zones once. */
public record FleetReconciler(FleetRepository repository, ReconcileSettings settings) {

    /** Reads and repairs every device. */
    public List<DeviceReport> reconcileAll() {
        return new ReconcilePipeline(repository, settings).runOnce(RunMode.ALL).reports();
    }

    /** Contacts only the devices that have pending changes, or that failed at the current commit. */
    public List<DeviceReport> reconcilePending() {
        return new ReconcilePipeline(repository, settings)
                .runOnce(RunMode.PENDING)
                .reports();
    }

    /** Returns what {@link #reconcileAll} would send, and changes nothing. */
    public List<DeviceReport> previewAll() {
        return new ReconcilePipeline(repository, settings).previewAll();
    }
}
