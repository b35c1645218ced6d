package dev.configtranslator.daemon.http;

import com.google.common.net.HostAndPort;
import dev.configtranslator.model.error.EnvironmentException;
import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.model.error.SettingException;
import io.javalin.Javalin;
import io.javalin.http.Handler;
import io.javalin.http.HttpStatus;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.net.InetSocketAddress;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The HTTP server for the health probes, the metrics, the web view and the optional webhook. */
public final class DaemonHttpServer implements AutoCloseable {
    private final Javalin server;

    public DaemonHttpServer(
            HostAndPort listenAddress,
            BooleanSupplier livenessCheck,
            BooleanSupplier readinessCheck,
            PrometheusMeterRegistry meterRegistry,
            @Nullable WebhookHandler webhook,
            RouteProvider routeProvider) {
        InetSocketAddress address = resolveListenAddress(listenAddress, webhook);
        server = Javalin.create(config -> {
            config.startup.showJavalinBanner = false;
            config.routes.get("/healthz", createProbeHandler(livenessCheck));
            config.routes.get("/readyz", createProbeHandler(readinessCheck));
            config.routes.get("/metrics", request -> {
                routeProvider.beforeScrape();
                request.contentType("text/plain; version=0.0.4; charset=utf-8").result(meterRegistry.scrape());
            });
            routeProvider.registerRoutes(config.routes, address.getAddress().isLoopbackAddress());
            if (webhook != null) {
                config.routes.post("/webhook", webhook);
            }
        });
        try {
            server.start(address.getAddress().getHostAddress(), address.getPort());
        } catch (io.javalin.util.JavalinException e) {
            throw new EnvironmentException("cannot listen on " + listenAddress + " (LISTEN)", e);
        }
    }

    /** Returns the address to bind. An unauthenticated {@code webhook} is allowed only on a loopback address. */
    static InetSocketAddress resolveListenAddress(HostAndPort listenAddress, @Nullable WebhookHandler webhook) {
        var address = new InetSocketAddress(
                listenAddress.getHost().isEmpty() ? "0.0.0.0" : listenAddress.getHost(), listenAddress.getPort());
        if (address.isUnresolved()) {
            throw new SettingException(
                    "LISTEN: the host " + MessageFormatter.quoteText(listenAddress.getHost()) + " is unknown");
        }
        if (webhook != null
                && webhook.isUnauthenticated()
                && !address.getAddress().isLoopbackAddress()) {
            throw new SettingException(
                    "LISTEN is " + listenAddress + ", which is not a loopback address, so WEBHOOK_SECRET must be set");
        }
        return address;
    }

    private static Handler createProbeHandler(BooleanSupplier check) {
        return request -> {
            boolean passed = check.getAsBoolean();
            request.status(passed ? HttpStatus.OK : HttpStatus.SERVICE_UNAVAILABLE)
                    .result(passed ? "ok\n" : "not ok\n");
        };
    }

    public int getPort() {
        return server.port();
    }

    @Override
    public void close() {
        server.stop();
    }
}
