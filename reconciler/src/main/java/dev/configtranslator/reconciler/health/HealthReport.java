package dev.configtranslator.reconciler.health;

import dev.configtranslator.model.manifest.ConfigKey;
import dev.configtranslator.model.manifest.DeviceId;
import dev.configtranslator.reconciler.state.HealthCheckResult;
import java.util.Map;

/**
 * The result of checking the health of one device.
 *
 * @param changedResults the newly recorded results, by Config key
 * @param starting whether a Config has not been up since it was applied
 */
public record HealthReport(
        DeviceId deviceId, String deviceName, Map<ConfigKey, HealthCheckResult> changedResults, boolean starting) {}
