package dev.configtranslator.daemon.web;

import com.google.common.base.Ascii;
import com.google.common.base.Strings;
import com.google.common.collect.Lists;
import dev.configtranslator.application.query.BlameQuery;
import dev.configtranslator.application.query.ConfigStatusEntry;
import dev.configtranslator.application.query.StatusEntry;
import dev.configtranslator.application.query.TranslatorStateReader;
import dev.configtranslator.application.query.history.CommitOutcomeQuery;
import dev.configtranslator.application.query.history.HistoryEvent;
import dev.configtranslator.application.query.history.HistoryQuery;
import dev.configtranslator.application.query.history.TranslationCommit;
import dev.configtranslator.application.query.json.BlameLeafJson;
import dev.configtranslator.application.query.json.ConfigStatusJson;
import dev.configtranslator.application.query.json.HistoryJson;
import dev.configtranslator.application.query.json.StatusDetailsJson;
import dev.configtranslator.application.query.json.StatusEntryJson;
import dev.configtranslator.application.query.json.StatusSummaryJson;
import dev.configtranslator.daemon.log.EventLog;
import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.model.error.SettingException;
import dev.configtranslator.model.manifest.ResourceId;
import dev.configtranslator.model.yang.SecretRef;
import dev.configtranslator.reconciler.inventory.DeviceConfigLoader;
import dev.configtranslator.reconciler.inventory.FleetSnapshot;
import dev.configtranslator.reconciler.inventory.ManagedDevice;
import dev.configtranslator.reconciler.inventory.SchemaProvider;
import dev.configtranslator.reconciler.plan.SyncStatus;
import dev.configtranslator.reconciler.state.DeviceRecord;
import dev.configtranslator.reconciler.state.DriftRepairHistory;
import io.javalin.http.HttpStatus;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The handlers of the JSON API. None of them connects to a device.
 *
 * @param sourceReader null in a process that has no services repository configured
 */
record ApiHandlers(
        StatusCache statusCache,
        SchemaProvider schemaLoader,
        @Nullable SourceFileReader sourceReader,
        EventLog log) {
    interface ApiHandler {
        Record handleRequest(OverviewSnapshot snapshot, QueryParameters query);
    }

    /** Returns the handlers by path. A resource id contains slashes, so it is always the last part of a path. */
    Map<String, ApiHandler> getRoutes() {
        return Map.ofEntries(
                Map.entry("summary", this::getSummary),
                Map.entry("topology", (snapshot, _) -> snapshot.getTopology()),
                Map.entry("services", ApiHandlers::listServices),
                Map.entry(
                        "services/<id>",
                        (snapshot, query) ->
                                StatusEntryJson.of(snapshot.getOverview(), resolveService(snapshot, query))),
                Map.entry("source/<id>", this::getSource),
                Map.entry("manifests/<id>", ApiHandlers::listManifests),
                Map.entry("history/<id>", this::getHistory),
                Map.entry("routers", ApiHandlers::listDevices),
                Map.entry("routers/{name}", ApiHandlers::getDeviceDetails),
                Map.entry("routers/{name}/blame", this::getBlame),
                Map.entry("commits/{hash}", this::getCommitOutcomes),
                Map.entry("runs", this::listTranslations),
                Map.entry("problems", ApiHandlers::listProblems),
                Map.entry("events", (_, query) -> query.buildPage("events", log.getRecentEvents(), event -> event)));
    }

    private ApiResponses.Summary getSummary(OverviewSnapshot snapshot, QueryParameters query) {
        FleetSnapshot fleet = snapshot.getOverview().getFleet();
        return new ApiResponses.Summary(
                fleet.getVersion(),
                Strings.emptyToNull(statusCache.getLastError()),
                fleet.branch().getName(),
                fleet.tip().findSourceCommit().orElse(null),
                fleet.tip().getTime(),
                snapshot.getServiceCounts().toJson(),
                snapshot.getDeviceCounts().toJson(),
                snapshot.getOverview().getTranslatorState().getProblems().size(),
                fleet.statusSnapshot().readPauses().reasons(),
                snapshot.getRollouts());
    }

    private static ApiResponses.Page<ApiResponses.ServiceRow> listServices(
            OverviewSnapshot snapshot, QueryParameters query) {
        String deviceName = query.getString("router");
        Predicate<StatusEntry> filter = query.buildFilter(entry -> entry.id() + " "
                + String.join(
                        " ",
                        Lists.transform(
                                entry.configs(),
                                config -> config.deviceName() + " "
                                        + snapshot.getOverview()
                                                .getDevice(config.deviceName())
                                                .getZone())));
        return query.buildPage(
                "services",
                snapshot.getServices().stream()
                        .filter(entry -> deviceName.isEmpty()
                                || entry.configs().stream()
                                        .anyMatch(config -> config.deviceName().equals(deviceName)))
                        .filter(filter)
                        .toList(),
                entry -> new ApiResponses.ServiceRow(
                        StatusSummaryJson.of(entry),
                        entry.configs().stream()
                                .map(ConfigStatusEntry::deviceName)
                                .distinct()
                                .toList()));
    }

    private static ApiResponses.Page<ApiResponses.DeviceRow> listDevices(
            OverviewSnapshot snapshot, QueryParameters query) {
        Function<StatusEntry, String> zoneLookup =
                entry -> snapshot.getOverview().getDevice(entry.getName()).getZone();
        String zone = query.getString("zone");
        return query.buildPage(
                "routers",
                snapshot.getDevices().stream()
                        .filter(entry -> zone.isEmpty() || zone.equals(zoneLookup.apply(entry)))
                        .filter(query.buildFilter(entry -> entry.getName() + " " + zoneLookup.apply(entry)))
                        .toList(),
                entry -> new ApiResponses.DeviceRow(StatusSummaryJson.of(entry), zoneLookup.apply(entry)));
    }

    private static StatusEntry resolveService(OverviewSnapshot snapshot, QueryParameters query) {
        String nameQuery = query.request().pathParam("id");
        return snapshot.getOverview().findService(new ResourceId(nameQuery)).orElseGet(() -> {
            List<StatusEntry> matches = snapshot.getOverview().getServices().stream()
                    .filter(entry -> entry.id().matchesName(nameQuery))
                    .toList();
            if (matches.size() > 1) {
                throw new SettingException(MessageFormatter.quoteText(nameQuery) + " is ambiguous; specify one of "
                        + MessageFormatter.formatTruncatedList(
                                Lists.transform(matches, entry -> entry.id().text())));
            }
            return matches.stream()
                    .findFirst()
                    .orElseThrow(() -> ApiException.createNotFound("service " + MessageFormatter.quoteText(nameQuery)));
        });
    }

    private static StatusEntry resolveDevice(OverviewSnapshot snapshot, QueryParameters query) {
        String name = query.request().pathParam("name");
        return snapshot.getOverview().getDevices().stream()
                .filter(entry -> entry.getName().equals(name))
                .findFirst()
                .orElseThrow(() -> ApiException.createNotFound("device " + MessageFormatter.quoteText(name)));
    }

    private ApiResponses.Source getSource(OverviewSnapshot snapshot, QueryParameters query) {
        ResourceId id = resolveService(snapshot, query).id();
        TranslatorStateReader translatorState = snapshot.getOverview().getTranslatorState();
        return new ApiResponses.Source(
                translatorState.getRecord(id).file(),
                sourceReader == null
                        ? null
                        : sourceReader.readSourceText(id, translatorState).orElse(null));
    }

    private static ApiResponses.Page<ApiResponses.ManifestFile> listManifests(
            OverviewSnapshot snapshot, QueryParameters query) {
        StatusEntry service = resolveService(snapshot, query);
        FleetSnapshot fleet = snapshot.getOverview().getFleet();
        var paths = new TreeSet<String>();
        snapshot.getOverview()
                .getTranslatorState()
                .getManifestRefs(service.id())
                .forEach(manifestRef -> paths.add(fleet.branch().getRootDirectory() + "/"
                        + manifestRef.path().toPath()));
        for (ConfigStatusEntry config : paths.isEmpty() ? service.configs() : List.<ConfigStatusEntry>of()) {
            Optional.ofNullable(snapshot.getOverview()
                            .getDevice(config.deviceName())
                            .listManifests(fleet.tip())
                            .get(config.key()))
                    .ifPresent(file -> paths.add(file.path()));
        }
        return query.buildPage(
                "manifests",
                paths.stream()
                        .map(fleet.tip()::findFile)
                        .filter(Objects::nonNull)
                        .toList(),
                file -> new ApiResponses.ManifestFile(file.path(), fleet.tip().readText(file)));
    }

    private HistoryJson getHistory(OverviewSnapshot snapshot, QueryParameters query) {
        String nameQuery = query.request().pathParam("id");
        var history = new HistoryQuery(
                statusCache.getRepository(), snapshot.getOverview().getFleet(), query.getLimit(), false);
        List<HistoryEvent> events = nameQuery.startsWith(ResourceId.NODE_KIND + "/")
                ? history.getDeviceHistory(ResourceId.extractName(nameQuery))
                : history.getServiceHistory(
                        nameQuery,
                        snapshot.getOverview().getServices().stream()
                                .filter(entry -> entry.id().matchesName(nameQuery))
                                .toList());
        if (events.isEmpty()
                && Stream.concat(
                                snapshot.getOverview().getServices().stream(),
                                snapshot.getOverview().getDevices().stream())
                        .noneMatch(entry -> entry.id().matchesName(nameQuery))) {
            throw ApiException.createNotFound("service or device " + MessageFormatter.quoteText(nameQuery));
        }
        return HistoryJson.of(events);
    }

    private static ApiResponses.DeviceDetails getDeviceDetails(OverviewSnapshot snapshot, QueryParameters query) {
        StatusEntry entry = resolveDevice(snapshot, query);
        ManagedDevice device = snapshot.getOverview().getDevice(entry.getName());
        DriftRepairHistory repairs = device.record() == null
                ? DriftRepairHistory.NONE
                : device.record().repairHistory();
        return new ApiResponses.DeviceDetails(
                StatusDetailsJson.of(snapshot.getOverview(), entry),
                device.error() == null ? device.getIdentity().endpoint().getAddress() : null,
                entry.configs().stream()
                        .map(ConfigStatusEntry::service)
                        .distinct()
                        .count(),
                entry.configs().stream()
                        .filter(config -> config.syncStatus() == SyncStatus.DRIFTED)
                        .map(ConfigStatusJson::of)
                        .toList(),
                repairs.repairTimes().entrySet().stream()
                        .map(repair ->
                                new ApiResponses.Repair(SecretRef.formatReferences(repair.getKey()), repair.getValue()))
                        .toList());
    }

    private ApiResponses.Page<BlameLeafJson> getBlame(OverviewSnapshot snapshot, QueryParameters query) {
        ManagedDevice device =
                snapshot.getOverview().getDevice(resolveDevice(snapshot, query).getName());
        DeviceRecord record = device.record();
        if (record == null) {
            return query.buildPage("leaves", List.<BlameQuery.Leaf>of(), BlameLeafJson::of);
        }
        var configLoader = new DeviceConfigLoader(
                snapshot.getOverview().getFleet().configLoader(),
                schemaLoader.getSchema(record.identity().schemaSpecs()));
        var blame = new BlameQuery(
                configLoader.loadOwnershipState(record.ownership()),
                snapshot.getOverview().getTranslatorState());
        String searchText = Ascii.toLowerCase(query.getString("q"));
        return query.buildPage(
                "leaves",
                blame.listLeafPaths(blame.getAppliedConfig()).stream()
                        .filter(path -> searchText.isEmpty()
                                || Ascii.toLowerCase(path.toString()).contains(searchText))
                        .toList(),
                blame.createLeafResolver(blame.getAppliedConfig()).andThen(BlameLeafJson::of));
    }

    private ApiResponses.CommitOutcomes getCommitOutcomes(OverviewSnapshot snapshot, QueryParameters query) {
        String hash = Ascii.toLowerCase(query.request().pathParam("hash"));
        if (!CommitOutcomeQuery.HASH_PATTERN.matcher(hash).matches()) {
            throw new SettingException("the commit hash must have 7 to 40 hexadecimal digits");
        }
        CommitOutcomeQuery outcomes = CommitOutcomeQuery.of(
                        statusCache.getRepository(),
                        snapshot.getOverview().getFleet(),
                        hash,
                        CommitOutcomeQuery.SEARCH_DEPTH)
                .orElseThrow(() -> new ApiException(
                        HttpStatus.NOT_FOUND,
                        "not_translated",
                        "none of the last " + CommitOutcomeQuery.SEARCH_DEPTH + " translations includes commit "
                                + hash));
        return new ApiResponses.CommitOutcomes(
                query.buildPage("services", outcomes.getServiceOutcomes(snapshot.getOverview()), outcome -> outcome),
                outcomes.commit(),
                outcomes.instances()
                        .containsAll(snapshot.getOverview().getTranslatorState().getInstanceDirectories()));
    }

    private ApiResponses.Runs listTranslations(OverviewSnapshot snapshot, QueryParameters query) {
        return new ApiResponses.Runs(TranslationCommit.streamAll(
                        statusCache.getRepository(), snapshot.getOverview().getFleet())
                .limit(query.getLimit())
                .map(ApiResponses.Run::of)
                .toList());
    }

    private static ApiResponses.Page<ApiResponses.ProblemRow> listProblems(
            OverviewSnapshot snapshot, QueryParameters query) {
        return query.buildPage(
                "problems",
                List.copyOf(new TreeMap<>(
                                snapshot.getOverview().getTranslatorState().getProblems())
                        .entrySet()),
                entry -> ApiResponses.ProblemRow.of(entry.getKey(), entry.getValue()));
    }
}
