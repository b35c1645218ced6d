package dev.configtranslator.cli.option;

import com.google.common.base.CharMatcher;
import com.google.common.net.HostAndPort;
import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.model.error.SettingException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of the commands that run as a daemon. */
public final class DaemonOptions {
    private static final int DEFAULT_PORT = 8080;

    @Option(
            names = "--listen",
            paramLabel = "HOST:PORT",
            description =
                    "For the web view, its API, /healthz, /readyz and /metrics. On a non-loopback address the view requires VIEW_TOKEN. Default: 127.0.0.1:8080. [$LISTEN]")
    String listenAddress = "127.0.0.1:" + DEFAULT_PORT;

    @Option(
            names = "--interval",
            paramLabel = "TIME",
            converter = DurationConverter.class,
            description = "The interval between polls. Default: 30s, and 5m for server. [$POLL_INTERVAL]")
    @Nullable
    Duration pollInterval;

    @Option(
            names = "--sweep-interval",
            paramLabel = "TIME",
            converter = DurationConverter.class,
            description =
                    "The interval between resyncs, which detect drift on the devices. Default: 5m. [$SWEEP_INTERVAL]")
    Duration resyncInterval = Duration.ofMinutes(5);

    @Option(names = "--log-format", paramLabel = "FORMAT", description = "text or json. [$LOG_FORMAT]")
    OutputOption.Format logFormat = OutputOption.Format.TEXT;

    Duration getPollInterval(boolean hasWebhook) {
        return pollInterval != null ? pollInterval : hasWebhook ? Duration.ofMinutes(5) : Duration.ofSeconds(30);
    }

    /** Returns the shorter of the poll interval and the resync interval, because the reconcile job runs for both. */
    Duration getReconcileInterval(boolean hasWebhook) {
        return Collections.min(List.of(getPollInterval(hasWebhook), resyncInterval));
    }

    HostAndPort parseListenAddress() {
        try {
            return HostAndPort.fromString(
                            CharMatcher.inRange('0', '9').matchesAllOf(listenAddress)
                                    ? "127.0.0.1:" + listenAddress
                                    : listenAddress)
                    .withDefaultPort(DEFAULT_PORT);
        } catch (IllegalArgumentException _) {
            throw new SettingException("LISTEN must be HOST:PORT, but is " + MessageFormatter.quoteText(listenAddress));
        }
    }
}
