package dev.configtranslator.application.query;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Strings;
import com.google.common.base.Suppliers;
import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import dev.configtranslator.core.state.Problem;
import dev.configtranslator.core.state.ResourceClaims;
import dev.configtranslator.core.state.ResourceRecord;
import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.model.error.SettingException;
import dev.configtranslator.model.manifest.ResourceId;
import dev.configtranslator.reconciler.inventory.DeviceConfigsCommit;
import dev.configtranslator.reconciler.inventory.FleetSnapshot;
import dev.configtranslator.reconciler.inventory.ManagedDevice;
import dev.configtranslator.reconciler.rollout.RolloutController;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The status of services and devices, read only from Git. */
public final class StatusOverview {
    private final FleetSnapshot fleet;

    private final TranslatorStateReader translatorState;
    private final List<StatusEntry> services;
    private final List<StatusEntry> devices;
    private final Supplier<Map<String, ManagedDevice>> devicesByName;

    /**
     * Data that is loaded only for the entries that are displayed.
     *
     * @param location a service's source file, or a device's zone; null if unknown
     * @param commit the source commit that last changed a service, or that a device was last reconciled to; null
     *     if unknown
     */
    public record Details(
            @Nullable String location,
            @Nullable String commit,
            List<AllocationView> allocations,
            List<StatusEntry> children) {}

    private StatusOverview(
            FleetSnapshot fleet,
            TranslatorStateReader translatorState,
            List<StatusEntry> services,
            List<StatusEntry> devices) {
        this.fleet = fleet;

        this.translatorState = translatorState;
        this.services = services;
        this.devices = devices;
        devicesByName = Suppliers.memoize(() -> fleet.devices().stream()
                .collect(Collectors.toMap(ManagedDevice::getName, device -> device, (first, _) -> first)));
    }

    public static StatusOverview of(FleetSnapshot fleet) {
        var translatorState =
                new TranslatorStateReader(fleet.tip(), fleet.branch().getRootDirectory());
        return of(fleet, translatorState, buildDeviceEntries(getConstrainedDevices(fleet), fleet, translatorState));
    }

    /** Returns the devices of {@code fleet} with the constraints of the stored rollout state. */
    public static List<ManagedDevice> getConstrainedDevices(FleetSnapshot fleet) {
        var controller = new RolloutController(fleet);
        return controller.applyConstraints(controller.getStoredState()).devices();
    }

    /** Includes every service that is on {@code devices} or has a problem, sorted by id. */
    public static StatusOverview of(
            FleetSnapshot fleet, TranslatorStateReader translatorState, List<StatusEntry> devices) {
        return new StatusOverview(
                fleet, translatorState, buildServiceEntries(devices, translatorState, _ -> true, Set.of()), devices);
    }

    private static List<StatusEntry> buildDeviceEntries(
            List<ManagedDevice> devices, FleetSnapshot fleet, TranslatorStateReader translatorState) {
        return devices.parallelStream()
                .map(device -> StatusEntry.ofDevice(device, fleet, translatorState))
                .toList();
    }

    private static List<StatusEntry> buildServiceEntries(
            List<StatusEntry> devices,
            TranslatorStateReader translatorState,
            Predicate<ResourceId> serviceFilter,
            Set<ResourceId> additionalIds) {
        Map<ResourceId, List<ConfigStatusEntry>> configsByService = devices.stream()
                .flatMap(device -> device.configs().stream())
                .filter(config -> serviceFilter.test(config.service()))
                .collect(Collectors.groupingBy(ConfigStatusEntry::service));
        Map<ResourceId, Problem> problems = translatorState.getProblems();
        return Sets.union(
                        configsByService.keySet(),
                        Sets.union(Sets.filter(problems.keySet(), serviceFilter::test), additionalIds))
                .stream()
                .sorted()
                .map(id -> StatusEntry.ofService(
                        id, List.copyOf(configsByService.getOrDefault(id, List.of())), problems.get(id)))
                .toList();
    }

    /**
     * Returns an overview of only the entries that match {@code nameQuery}, which may be none. Devices that cannot have
     * a matching Config are not read.
     */
    public static StatusOverview filterByName(FleetSnapshot fleet, String nameQuery) {
        var translatorState =
                new TranslatorStateReader(fleet.tip(), fleet.branch().getRootDirectory());
        Set<ResourceId> ids = Sets.filter(translatorState.findResourcesByName(nameQuery), id -> !id.isNode());
        Set<String> deviceNames = ids.stream()
                .flatMap(id -> translatorState.getManifestRefs(id).stream())
                .map(manifestRef -> manifestRef.path().device())
                .collect(Collectors.toSet());
        Predicate<ManagedDevice> matchesName =
                device -> ResourceId.ofNode(device.getName()).matchesName(nameQuery);
        // A hand-written Config is not indexed, and a Config that is pending removal is no longer in the index.
        boolean notIndexed = ids.isEmpty() && fleet.devices().stream().noneMatch(matchesName);
        List<StatusEntry> devices = buildDeviceEntries(
                getConstrainedDevices(fleet).stream()
                        .filter(matchesName.or(device -> notIndexed
                                || deviceNames.contains(device.getName())
                                || (device.record() != null && mayHavePendingRemovals(device, fleet))))
                        .toList(),
                fleet,
                translatorState);
        return new StatusOverview(
                fleet,
                translatorState,
                buildServiceEntries(devices, translatorState, id -> id.matchesName(nameQuery), ids),
                devices.stream()
                        .filter(device -> device.id().matchesName(nameQuery))
                        .toList());
    }

    private static boolean mayHavePendingRemovals(ManagedDevice device, FleetSnapshot fleet) {
        return device.isPending(fleet.tip())
                || !ConfigStatusEntry.getDeviceStatus(device).configStatuses().isEmpty()
                || !device.constraints().pins().isEmpty();
    }

    /** Like {@link #filterByName}, but throws {@link SettingException} if nothing matches. */
    public static StatusOverview requireByName(FleetSnapshot fleet, String nameQuery) {
        StatusOverview overview = filterByName(fleet, nameQuery);
        if (overview.services.isEmpty() && overview.devices.isEmpty()) {
            throw overview.createNotFoundException(nameQuery);
        }
        return overview;
    }

    public SettingException createNotFoundException(String nameQuery) {
        List<String> names = Stream.concat(
                        translatorState.streamResourceIds().map(ResourceId::getName),
                        fleet.devices().stream().map(ManagedDevice::getName))
                .toList();
        return new SettingException("there is no service or device named " + MessageFormatter.quoteText(nameQuery)
                + MessageFormatter.formatSuggestion(nameQuery, names));
    }

    /**
     * Returns the single entry that {@code nameQuery} matched. Throws {@link SettingException} if the name is
     * ambiguous.
     */
    public StatusEntry getSingleEntry(String nameQuery) {
        List<StatusEntry> matches =
                Stream.concat(devices.stream(), services.stream()).toList();
        List<String> matchingIds =
                matches.stream().map(entry -> entry.id().text()).distinct().toList();
        if (matchingIds.size() > 1) {
            throw new SettingException(MessageFormatter.quoteText(nameQuery) + " is ambiguous; specify one of "
                    + MessageFormatter.formatTruncatedList(matchingIds));
        }
        return matches.getFirst();
    }

    /** Returns a copy in which the single entry has {@code configs}, which carry newer health results. */
    public StatusOverview withConfigs(List<ConfigStatusEntry> configs) {
        return new StatusOverview(
                fleet,
                translatorState,
                services.stream().map(entry -> entry.withConfigs(configs)).toList(),
                devices.stream().map(entry -> entry.withConfigs(configs)).toList());
    }

    public List<StatusEntry> getServices() {
        return services;
    }

    public List<StatusEntry> getDevices() {
        return devices;
    }

    public FleetSnapshot getFleet() {
        return fleet;
    }

    public TranslatorStateReader getTranslatorState() {
        return translatorState;
    }

    public Optional<StatusEntry> findService(ResourceId id) {
        int index = Collections.binarySearch(Lists.transform(services, StatusEntry::id), id);
        return index < 0 ? Optional.empty() : Optional.of(services.get(index));
    }

    public ManagedDevice getDevice(String name) {
        return requireNonNull(devicesByName.get().get(name));
    }

    public Details loadDetails(StatusEntry entry) {
        if (entry.id().isNode() && entry.problem() == null) {
            ManagedDevice device = getDevice(entry.getName());
            String commit = Optional.ofNullable(device.getStatus().commit())
                    .flatMap(fleet.branch()::findCommit)
                    .flatMap(DeviceConfigsCommit::findSourceCommit)
                    .orElse(null);
            return new Details(device.getZone(), commit, List.of(), List.of());
        }
        ResourceRecord record = translatorState.getRecord(entry.id());
        ResourceClaims claims = translatorState.getClaims(entry.id());
        Problem problem = entry.problem();
        return new Details(
                problem != null ? problem.file() : Strings.emptyToNull(record.file()),
                problem != null
                        ? problem.firstCommit()
                        : record.recentCommits().isEmpty()
                                ? null
                                : record.recentCommits().getFirst().id(),
                AllocationView.collectAllocations(entry.id(), claims),
                buildChildEntries(entry, claims));
    }

    private static List<StatusEntry> buildChildEntries(StatusEntry parent, ResourceClaims claims) {
        Map<String, List<ConfigStatusEntry>> configsByKey = parent.configs().stream()
                .collect(Collectors.groupingBy(config -> config.deviceName() + "/" + config.key()));
        return claims.getDescendants().stream()
                .map(child -> StatusEntry.ofService(
                        child.id(),
                        Stream.concat(Stream.of(child), child.resourceClaims().getDescendants().stream())
                                .flatMap(descendant -> descendant.manifestKeys().stream())
                                .flatMap(manifestKey -> configsByKey.getOrDefault(manifestKey, List.of()).stream())
                                .toList(),
                        null))
                .toList();
    }
}
