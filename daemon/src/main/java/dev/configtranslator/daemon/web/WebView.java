package dev.configtranslator.daemon.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import com.google.common.collect.Multiset;
import dev.configtranslator.daemon.http.RouteProvider;
import dev.configtranslator.daemon.log.EventLog;
import dev.configtranslator.device.api.DeviceException;
import dev.configtranslator.model.document.JsonRecords;
import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.model.error.SettingException;
import dev.configtranslator.model.format.StoredEnum;
import dev.configtranslator.reconciler.inventory.SchemaProvider;
import dev.configtranslator.reconciler.plan.SyncStatus;
import dev.configtranslator.reconciler.state.Health;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import io.javalin.http.HttpStatus;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.InputStream;
import java.time.Duration;
import java.util.EnumSet;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Serves the web page and its API, and exports service and device counts as metrics. */
public final class WebView implements RouteProvider {
    private static final Duration FIRST_REQUEST_TIMEOUT = Duration.ofSeconds(20);
    private static final Duration FIRST_SCRAPE_TIMEOUT = Duration.ofSeconds(1);

    private static final int MAX_CONCURRENT_REQUESTS = 16;
    private static final String GRAPH_LIBRARY_PATH =
            "/META-INF/resources/webjars/cytoscape/3.33.1/dist/cytoscape.esm.min.mjs";
    private static final Pattern ASSET_NAME_PATTERN = Pattern.compile("[a-z]+\\.(js|css|svg|html)");
    private static final Map<String, String> CONTENT_TYPES = Map.of(
            "js",
            "text/javascript; charset=utf-8",
            "css",
            "text/css; charset=utf-8",
            "svg",
            "image/svg+xml",
            "html",
            "text/html; charset=utf-8");

    private final StatusCache statusCache;
    private final ApiHandlers apiHandlers;
    private final String token;
    private final Semaphore requestPermits = new Semaphore(MAX_CONCURRENT_REQUESTS);

    /** {@code sourceReader} is null in a process that has no services repository configured. */
    public WebView(
            StatusCache statusCache,
            SchemaProvider schemaLoader,
            @Nullable SourceFileReader sourceReader,
            EventLog log,
            String token) {
        this.statusCache = statusCache;
        this.token = token;
        apiHandlers = new ApiHandlers(statusCache, schemaLoader, sourceReader, log);
    }

    /**
     * A reconciler exports the sync status counts of its own devices, so only the other daemons set {@code
     * includeDeviceCounts}.
     */
    public void registerGauges(MeterRegistry meterRegistry, boolean includeDeviceCounts) {
        for (SyncStatus syncStatus : EnumSet.complementOf(EnumSet.of(SyncStatus.BLOCKED))) {
            registerGauge(
                    meterRegistry,
                    "services",
                    "state",
                    syncStatus,
                    snapshot -> snapshot.getServiceCounts().syncStatusCounts());
            if (includeDeviceCounts) {
                registerGauge(
                        meterRegistry,
                        "routers",
                        "state",
                        syncStatus,
                        snapshot -> snapshot.getDeviceCounts().syncStatusCounts());
            }
        }
        for (Health health : Health.values()) {
            registerGauge(
                    meterRegistry,
                    "service_health",
                    "health",
                    health,
                    snapshot -> snapshot.getServiceCounts().healthCounts());
            registerGauge(
                    meterRegistry,
                    "router_health",
                    "health",
                    health,
                    snapshot -> snapshot.getDeviceCounts().healthCounts());
        }
    }

    private void registerGauge(
            MeterRegistry meterRegistry,
            String name,
            String tag,
            StoredEnum value,
            Function<OverviewSnapshot, Multiset<?>> countExtractor) {
        Gauge.builder(
                        "config_translator." + name,
                        () -> statusCache
                                .findCachedSnapshot()
                                .map(snapshot ->
                                        (double) countExtractor.apply(snapshot).count(value))
                                .orElse(Double.NaN))
                .tag(tag, Ascii.toLowerCase(value.getStoredName()))
                .register(meterRegistry);
    }

    @Override
    public void beforeScrape() {
        statusCache.awaitSnapshot(FIRST_SCRAPE_TIMEOUT);
    }

    @Override
    public void registerRoutes(RoutesConfig routes, boolean loopback) {
        var accessFilter = new AccessFilter(token, loopback);
        routes.get("/", withAccessFilter(accessFilter, request -> serveAsset(request, "index.html")));
        routes.get(
                "/view/{name}",
                withAccessFilter(accessFilter, request -> serveAsset(request, request.pathParam("name"))));
        apiHandlers
                .getRoutes()
                .forEach((path, apiHandler) -> routes.get(
                        "/api/v1/" + path,
                        withAccessFilter(accessFilter, request -> handleApiRequest(request, apiHandler))));
        routes.get("/api/*", withAccessFilter(accessFilter, _ -> {
            throw ApiException.createNotFound("such path");
        }));
    }

    private static Handler withAccessFilter(AccessFilter accessFilter, Handler handler) {
        return request -> {
            request.header("Content-Security-Policy", "default-src 'self'; base-uri 'none'; form-action 'none'")
                    .header("X-Content-Type-Options", "nosniff")
                    .header("Cache-Control", "no-store");
            try {
                accessFilter.checkAccess(request);
                handler.handle(request);
            } catch (ApiException e) {
                sendError(request, e.status, e.code, String.valueOf(e.getMessage()));
            } catch (SettingException e) {
                sendError(request, HttpStatus.BAD_REQUEST, "bad_request", MessageFormatter.describeFailure(e));
            } catch (RuntimeException e) {
                sendError(
                        request,
                        HttpStatus.SERVICE_UNAVAILABLE,
                        "unavailable",
                        e instanceof DeviceException deviceException
                                ? deviceException.getMessage()
                                : MessageFormatter.describeFailure(e));
            }
        };
    }

    private void handleApiRequest(Context request, ApiHandlers.ApiHandler apiHandler) {
        if (!requestPermits.tryAcquire()) {
            throw new ApiException(
                    HttpStatus.TOO_MANY_REQUESTS,
                    "busy",
                    "more than " + MAX_CONCURRENT_REQUESTS + " concurrent requests; retry later");
        }
        try {
            OverviewSnapshot snapshot = statusCache
                    .awaitSnapshot(FIRST_REQUEST_TIMEOUT)
                    .orElseThrow(() -> new ApiException(
                            HttpStatus.SERVICE_UNAVAILABLE,
                            "unavailable",
                            statusCache.getLastError().isEmpty()
                                    ? "the device-configs repository is still being read"
                                    : statusCache.getLastError()));
            request.contentType("application/json")
                    .result(JsonRecords.write(apiHandler.handleRequest(snapshot, new QueryParameters(request)))
                            .getBytes(UTF_8));
        } finally {
            requestPermits.release();
        }
    }

    private static void sendError(Context request, HttpStatus status, String code, String message) {
        request.status(status)
                .contentType("application/json")
                .result(JsonRecords.write(new ApiResponses.Failure(code, message))
                        .getBytes(UTF_8));
    }

    private static void serveAsset(Context request, String name) {
        Matcher matcher = ASSET_NAME_PATTERN.matcher(name);
        InputStream content = matcher.matches()
                ? WebView.class.getResourceAsStream(name.equals("cytoscape.js") ? GRAPH_LIBRARY_PATH : "/view/" + name)
                : null;
        if (content == null) {
            throw ApiException.createNotFound("such file");
        }
        request.contentType(requireNonNull(CONTENT_TYPES.get(matcher.group(1)))).result(content);
    }
}
