package dev.configtranslator.daemon.web;

import com.google.common.base.Suppliers;
import com.google.common.collect.EnumMultiset;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import dev.configtranslator.application.query.RolloutSummary;
import dev.configtranslator.application.query.StatusEntry;
import dev.configtranslator.application.query.StatusOverview;
import dev.configtranslator.reconciler.plan.SyncStatus;
import dev.configtranslator.reconciler.state.Health;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Supplier;

/** One {@link StatusOverview} with the derived data that requests share. */
final class OverviewSnapshot {
    private final StatusOverview overview;
    private final Supplier<List<StatusEntry>> services;
    private final Supplier<List<StatusEntry>> devices;
    private final Supplier<Topology> topology;
    private final List<RolloutSummary> rollouts;
    private final StatusCounts serviceCounts;
    private final StatusCounts deviceCounts;

    /** The number of entries with each sync status and with each health value. */
    record StatusCounts(int total, Multiset<SyncStatus> syncStatusCounts, Multiset<Health> healthCounts) {
        static StatusCounts of(List<StatusEntry> entries) {
            return new StatusCounts(
                    entries.size(),
                    EnumMultiset.create(Lists.transform(entries, StatusEntry::syncStatus), SyncStatus.class),
                    EnumMultiset.create(
                            Lists.transform(
                                    entries, entry -> entry.healthSummary().health()),
                            Health.class));
        }

        ApiResponses.Counts toJson() {
            var countsByStatusLabel = new LinkedHashMap<String, Integer>();
            var countsByHealthLabel = new LinkedHashMap<String, Integer>();
            syncStatusCounts.forEachEntry((syncStatus, count) -> countsByStatusLabel.put(syncStatus.getLabel(), count));
            healthCounts.forEachEntry((health, count) -> countsByHealthLabel.put(health.getLabel(), count));
            return new ApiResponses.Counts(total, countsByStatusLabel, countsByHealthLabel);
        }
    }

    OverviewSnapshot(StatusOverview overview) {
        this.overview = overview;
        services = Suppliers.memoize(() -> overview.getServices().stream()
                .sorted(StatusEntry.BY_SEVERITY_DESCENDING)
                .toList());
        devices = Suppliers.memoize(() -> overview.getDevices().stream()
                .sorted(StatusEntry.BY_SEVERITY_DESCENDING)
                .toList());
        topology = Suppliers.memoize(() -> Topology.of(overview));
        rollouts = RolloutSummary.listRollouts(overview.getFleet());
        serviceCounts = StatusCounts.of(overview.getServices());
        deviceCounts = StatusCounts.of(overview.getDevices());
    }

    StatusOverview getOverview() {
        return overview;
    }

    /** Sorted by descending severity, as is {@link #getDevices}. */
    List<StatusEntry> getServices() {
        return services.get();
    }

    List<StatusEntry> getDevices() {
        return devices.get();
    }

    List<RolloutSummary> getRollouts() {
        return rollouts;
    }

    Topology getTopology() {
        return topology.get();
    }

    StatusCounts getServiceCounts() {
        return serviceCounts;
    }

    StatusCounts getDeviceCounts() {
        return deviceCounts;
    }
}
