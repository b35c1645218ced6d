package dev.configtranslator.reconciler.health;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.configtranslator.device.api.DeviceEndpoint;
import dev.configtranslator.device.api.DeviceException;
import dev.configtranslator.device.api.DeviceSession;
import dev.configtranslator.device.session.SessionPool;
import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.model.manifest.ConfigKey;
import dev.configtranslator.model.path.UnresolvedPath;
import dev.configtranslator.reconciler.state.Health;
import dev.configtranslator.reconciler.state.HealthCheckResult;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;

/**
 * Connects to a device and evaluates its health checks, with one read for all checks of the same schema leaf. The
 * checks of a Config map each state path to its expected value. A check that cannot be read has the result UNKNOWN.
 */
public record HealthEvaluator(SessionPool sessions, InstantSource clock) {
    /** Has the wording of format 1, because a message that differs from the stored one counts as a change of health. */
    private static final String MISSING_STATE_MESSAGE = "the router has no such state in any entry: ";

    /** Evaluates {@code checks} once, over the session that is already open if there is one. */
    public Map<ConfigKey, HealthCheckResult> readHealth(
            DeviceEndpoint endpoint, Map<ConfigKey, Map<String, String>> checks) {
        try (SessionPool.PooledConnection connection = sessions.reuseConnection(endpoint)) {
            return evaluateChecks(connection, checks);
        }
    }

    /**
     * Evaluates {@code checks} over a new session, and again for as long as {@code shouldRepeat} accepts the results.
     * An open session would not show that a change has locked the reconciler out.
     *
     * @throws DeviceException if the device does not accept the session, even if {@code checks} is empty
     */
    public Map<ConfigKey, HealthCheckResult> connectAndPollHealth(
            DeviceEndpoint endpoint,
            Map<ConfigKey, Map<String, String>> checks,
            Predicate<Map<ConfigKey, HealthCheckResult>> shouldRepeat) {
        try (SessionPool.PooledConnection connection = sessions.openConnection(endpoint)) {
            connection.runRead(DeviceSession::getDeviceInfo);
            Map<ConfigKey, HealthCheckResult> results;
            do {
                results = evaluateChecks(connection, checks);
            } while (shouldRepeat.test(results));
            return results;
        }
    }

    private Map<ConfigKey, HealthCheckResult> evaluateChecks(
            SessionPool.PooledConnection connection, Map<ConfigKey, Map<String, String>> checks) {
        Instant now = clock.instant();
        var actualValues = new HashMap<String, String>();
        var readErrors = new HashMap<String, String>();
        for (Map<String, UnresolvedPath> paths : groupPathsBySchemaLeaf(checks)) {
            try {
                Map<UnresolvedPath, String> values =
                        connection.runRead(session -> session.getState(new LinkedHashSet<>(paths.values())));
                paths.forEach((pathText, path) -> {
                    actualValues.compute(pathText, (_, _) -> values.get(path));
                    // A device may respond to an unknown path as it does to an empty list.
                    if (values.isEmpty()) {
                        readErrors.put(pathText, MISSING_STATE_MESSAGE + pathText);
                    }
                });
            } catch (DeviceException e) {
                paths.keySet().forEach(pathText -> readErrors.put(pathText, e.getMessage()));
            }
        }
        return new TreeMap<>(Maps.transformValues(
                checks, configChecks -> evaluateConfig(configChecks, actualValues, readErrors, now)));
    }

    /** Returns groups of paths that differ only in their key values, each by its text. */
    private static Collection<Map<String, UnresolvedPath>> groupPathsBySchemaLeaf(
            Map<ConfigKey, Map<String, String>> checks) {
        var pathsBySchemaLeaf = new LinkedHashMap<List<Object>, Map<String, UnresolvedPath>>();
        checks.values()
                .forEach(configChecks -> configChecks.keySet().forEach(pathText -> {
                    UnresolvedPath path = UnresolvedPath.parse(pathText);
                    pathsBySchemaLeaf
                            .computeIfAbsent(
                                    path.steps().stream()
                                            .<Object>map(step -> List.of(
                                                    step.name(), step.keys().keySet()))
                                            .toList(),
                                    _ -> new HashMap<>())
                            .put(pathText, path);
                }));
        return pathsBySchemaLeaf.values();
    }

    private static HealthCheckResult evaluateConfig(
            Map<String, String> checks, Map<String, String> actualValues, Map<String, String> readErrors, Instant now) {
        var outcomes = EnumSet.noneOf(Health.class);
        var failures = new ArrayList<String>();
        String readError = null;
        for (var check : checks.entrySet()) {
            String actualValue = actualValues.get(check.getKey());
            if (readErrors.containsKey(check.getKey())) {
                outcomes.add(Health.UNKNOWN);
                readError = requireNonNull(readErrors.get(check.getKey()));
            } else if (actualValue != null
                    && (actualValue.equals(check.getValue()) || isIdentity(actualValue, check.getValue()))) {
                outcomes.add(Health.UP);
            } else {
                outcomes.add(Health.DOWN);
                failures.add(check.getKey() + " is "
                        + (actualValue == null ? "absent" : MessageFormatter.quoteText(actualValue)) + ", not "
                        + MessageFormatter.quoteText(check.getValue()));
            }
        }
        String message = failures.isEmpty()
                ? readError
                : failures.getFirst() + (failures.size() > 1 ? ", and " + (failures.size() - 1) + " more" : "");
        return new HealthCheckResult(
                Health.aggregate(outcomes), message == null ? null : MessageFormatter.toSingleLine(message), now, 0);
    }

    /** Returns whether {@code value} is the YANG identity {@code name} with a module prefix. */
    private static boolean isIdentity(String value, String name) {
        int colonIndex = value.indexOf(':');
        return !name.contains(":")
                && value.substring(colonIndex + 1).equals(name)
                && value.lastIndexOf('-', colonIndex) > 0;
    }
}
