package dev.configtranslator.reconciler.rollout;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Sets;
import dev.configtranslator.model.manifest.DeviceId;
import dev.configtranslator.model.manifest.ResourceId;
import dev.configtranslator.reconciler.state.DeviceConfigKey;
import dev.configtranslator.reconciler.state.Health;
import dev.configtranslator.reconciler.state.Rollout;
import dev.configtranslator.reconciler.state.RolloutUnit;
import dev.configtranslator.reconciler.state.Wave;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Determines the failures of a wave from the records of its devices. */
record WaveAnalysis(FleetVersionView versionView, Rollout rollout, Wave wave) {
    /**
     * Returns the Configs on the wave's devices that are not up. A new Config counts as up if another Config of its
     * unit is up.
     */
    Set<DeviceConfigKey> findUnhealthyConfigs() {
        var unhealthyConfigs = new TreeSet<DeviceConfigKey>();
        for (DeviceId deviceId : wave.stepsByDevice().keySet()) {
            versionView.getHealthResults(deviceId).keySet().stream()
                    .map(key -> new DeviceConfigKey(deviceId, key))
                    .filter(configKey -> !versionView.isUp(configKey))
                    .forEach(unhealthyConfigs::add);
        }
        for (RolloutUnit unit : getUnits()) {
            Set<DeviceConfigKey> configKeys = unit.previousVersions().keySet();
            if (rollout.failedSubjects().contains(unit.service().text())) {
                // The service may not have recovered from the previous attempt of this wave.
                unhealthyConfigs.removeAll(Sets.difference(configKeys, wave.exemptConfigs()));
            } else if (configKeys.stream().noneMatch(versionView::isUp)) {
                unhealthyConfigs.addAll(configKeys);
            }
        }
        return unhealthyConfigs;
    }

    /**
     * Returns the names of the suspended devices (paused, or skipped because of an error) that this wave has drained or
     * changed. The wave cannot be evaluated while there are any.
     */
    List<String> findBlockingDevices() {
        Stream<DeviceId> changedDevices = getUnits().stream()
                .flatMap(unit -> unit.previousVersions().entrySet().stream())
                .filter(previousVersion ->
                        !versionView.getAppliedVersion(previousVersion.getKey()).equals(previousVersion.getValue()))
                .map(previousVersion -> previousVersion.getKey().deviceId());
        return Stream.concat(
                        changedDevices, wave.stepsByDevice().keySet().stream().filter(versionView::isDrained))
                .filter(deviceId -> wave.stepsByDevice().containsKey(deviceId) && versionView.isSuspended(deviceId))
                .map(versionView::getDeviceName)
                .distinct()
                .sorted()
                .toList();
    }

    List<RolloutUnit> getUnits() {
        return wave.unitNames().stream()
                .map(unitName -> requireNonNull(rollout.units().get(unitName)))
                .toList();
    }

    /**
     * Returns the message of each failure, by service id or device id. Health is evaluated only if {@code
     * includeHealth} is set, and not for partially applied units.
     */
    SortedMap<String, String> findFailures(boolean includeHealth) {
        var failures = new TreeMap<String, String>();
        wave.stepsByDevice()
                .keySet()
                .forEach(deviceId -> versionView
                        .findDeviceError(deviceId)
                        .ifPresent(message -> failures.put(
                                deviceId.text(), versionView.getDeviceName(deviceId) + " is unavailable: " + message)));
        var appliedConfigs = new HashSet<DeviceConfigKey>();
        var partiallyAppliedConfigs = new HashSet<DeviceConfigKey>();
        for (String unitName : wave.unitNames()) {
            RolloutUnit unit = requireNonNull(rollout.units().get(unitName));
            Set<DeviceConfigKey> configKeys = unit.previousVersions().keySet();
            (versionView.isFullyApplied(unit) ? appliedConfigs : partiallyAppliedConfigs).addAll(configKeys);
            configKeys.stream()
                    .filter(_ -> !rollout.previouslyRejectedUnits().contains(unitName))
                    .forEach(configKey -> versionView
                            .findRejection(configKey, versionView.getDesiredVersion(configKey))
                            .ifPresent(configStatus -> failures.putIfAbsent(
                                    unit.service().text(),
                                    formatFailure(unit.service(), "was rejected", configKey, configStatus.message()))));
        }
        for (DeviceId deviceId : includeHealth ? wave.stepsByDevice().keySet() : Set.<DeviceId>of()) {
            versionView.getHealthResults(deviceId).forEach((key, healthResult) -> {
                var configKey = new DeviceConfigKey(deviceId, key);
                // An unrelated new service may have been applied to the device since the wave began.
                boolean wasUp = !wave.exemptConfigs().contains(configKey)
                        && !partiallyAppliedConfigs.contains(configKey)
                        && (appliedConfigs.contains(configKey) || !healthResult.isStarting());
                if (wasUp && healthResult.health() != Health.UP && !versionView.isUnavailable(deviceId)) {
                    versionView
                            .findSummary(configKey, versionView.getAppliedVersion(configKey))
                            .ifPresent(summary -> failures.putIfAbsent(
                                    summary.service().text(),
                                    formatFailure(
                                            summary.service(), "is no longer up", configKey, healthResult.message())));
                }
            });
        }
        return failures;
    }

    private String formatFailure(
            ResourceId service, String failureText, DeviceConfigKey configKey, @Nullable String message) {
        return service.getName() + " " + failureText + " on " + versionView.getDeviceName(configKey.deviceId()) + ": "
                + message;
    }
}
