package dev.configtranslator.reconciler.rollout;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.configtranslator.model.manifest.ConfigKey;
import dev.configtranslator.model.manifest.ConfigVersion;
import dev.configtranslator.model.manifest.DeviceId;
import dev.configtranslator.model.manifest.ResourceId;
import dev.configtranslator.reconciler.inventory.RolloutConstraints;
import dev.configtranslator.reconciler.plan.SyncStatus;
import dev.configtranslator.reconciler.state.DeviceConfigKey;
import dev.configtranslator.reconciler.state.Rollout;
import dev.configtranslator.reconciler.state.RolloutState;
import dev.configtranslator.reconciler.state.RolloutUnit;
import dev.configtranslator.reconciler.state.Wave;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Advances one rollout by one phase if the device records show that its current phase is complete. */
record RolloutStateMachine(FleetVersionView versionView, DependencyOrder dependencyOrder, Instant now) {
    /** Only one wave is in progress at a time, so that group and drain constraints apply across rollouts. */
    RolloutState advanceState(RolloutState state) {
        List<Rollout> rollouts = state.rollouts();
        for (int i = 0; i < rollouts.size(); i++) {
            Wave wave = rollouts.get(i).wave();
            if (wave != null && wave.isInProgress()) {
                return state.replaceRollout(i, advanceWave(rollouts.get(i), wave));
            }
        }
        for (int i = 0; i < rollouts.size() && versionView.getPolicy().canStartWave(now); i++) {
            Rollout rollout = rollouts.get(i);
            if (rollout.isHalted()) {
                continue;
            }
            var selector = new WaveSelector(versionView, dependencyOrder, rollout);
            Optional<Wave> wave = Optional.ofNullable(rollout.wave())
                    .map(queuedWave -> selector.restartWave(queuedWave, now))
                    .or(() -> selector.selectNextWave(now));
            if (wave.isPresent()) {
                return state.replaceRollout(i, rollout.withWave(wave.get()));
            }
            if (selector.canRetryRejectedUnits()) {
                return state.replaceRollout(i, rollout.withoutDeferredUnits());
            }
            if (selector.isRemainderBelowThreshold()) {
                return state.replaceRollout(i, rollout.withUnits(new TreeMap<>()));
            }
        }
        return state;
    }

    private Rollout advanceWave(Rollout rollout, Wave wave) {
        var analysis = new WaveAnalysis(versionView, rollout, wave);
        if (wave.phase() == Wave.Phase.PREPARING) {
            return prepareWave(rollout, wave);
        }
        if (wave.phase() == Wave.Phase.ROLLING_BACK) {
            boolean rolledBack = analysis.getUnits().stream()
                    .allMatch(unit -> isApplyFinished(
                            unit,
                            configKey -> requireNonNull(unit.previousVersions().get(configKey))));
            return rolledBack
                    ? rollout.withHaltedWave(
                            wave.withPhase(Wave.Phase.HALTED, now), rollout.haltMessage(), rollout.failedSubjects())
                    : rollout;
        }
        boolean includeHealth = wave.phase() == Wave.Phase.SOAKING
                || (wave.getHealthCheckMarker() != null && hasCurrentHealthResults(wave));
        SortedMap<String, String> failures = wave.forced() ? new TreeMap<>() : analysis.findFailures(includeHealth);
        Optional<String> drainError = findDrainError(wave);
        // Only a new failure halts: toleratedFailures may have been lowered below the count of earlier waves.
        boolean exceedsTolerance = !failures.isEmpty()
                && rollout.failureCount() + failures.size()
                        > versionView.getPolicy().toleratedFailures();
        if (drainError.isPresent() || exceedsTolerance) {
            return rollout.withHaltedWave(
                    wave.withPhase(Wave.Phase.ROLLING_BACK, now),
                    drainError.orElseGet(() -> failures.firstEntry().getValue()
                            + (failures.size() > 1 ? "; and " + (failures.size() - 1) + " more" : "")),
                    drainError.isPresent() ? Set.of() : failures.keySet());
        }
        Set<String> rejectedUnits = Set.copyOf(Sets.filter(
                wave.unitNames(),
                unitName -> isRejected(requireNonNull(rollout.units().get(unitName)))));
        if (!rejectedUnits.isEmpty()) {
            // Failures are counted by service, and a ConfigSet has one rollout unit for each device.
            Set<ResourceId> rejectedServices =
                    Sets.difference(rejectedUnits, rollout.previouslyRejectedUnits()).stream()
                            .map(unitName -> requireNonNull(rollout.units().get(unitName))
                                    .service())
                            .collect(Collectors.toSet());
            return rollout.deferUnits(rejectedUnits, wave.forced() ? 0 : rejectedServices.size());
        }
        if (!isPhaseComplete(wave, analysis) || !analysis.findBlockingDevices().isEmpty()) {
            return rollout;
        }
        // A unit that was not applied has not been validated, and stays pinned for a later wave.
        return computeNextPhase(wave)
                .map(rollout::withWave)
                .or(() -> findDeadlock(rollout, analysis)
                        .map(message -> rollout.withHaltedWave(
                                wave.withPhase(Wave.Phase.ROLLING_BACK, now), message, Set.of())))
                .orElseGet(() -> rollout.completeWave(versionView::isFullyApplied, failures.size()));
    }

    /** Returns the reason of the blocking pin if the wave applied no unit and the same wave would be selected again. */
    private Optional<String> findDeadlock(Rollout rollout, WaveAnalysis analysis) {
        var selector = new WaveSelector(versionView, dependencyOrder, rollout);
        return analysis.getUnits().stream()
                        .anyMatch(unit -> versionView.isFullyApplied(unit) || !selector.isEligible(unit))
                ? Optional.empty()
                : analysis.getUnits().stream()
                        .flatMap(unit -> unit.previousVersions().keySet().stream())
                        .map(dependencyOrder.pins()::get)
                        .filter(Objects::nonNull)
                        .map(RolloutConstraints.Pin::reason)
                        .findFirst();
    }

    private boolean isRejected(RolloutUnit unit) {
        return unit.previousVersions().keySet().stream()
                .anyMatch(configKey -> versionView
                        .findRejection(configKey, versionView.getDesiredVersion(configKey))
                        .isPresent());
    }

    /**
     * Removes units whose device is found to be unavailable from the wave; they stay pinned, and the other units
     * proceed.
     */
    private Rollout prepareWave(Rollout rollout, Wave wave) {
        if (!versionView.getPolicy().canStartWave(now)) {
            // A health result from before the maintenance window closed would be stale when it reopens.
            return rollout.withWave(wave.forced() ? wave.withPhase(Wave.Phase.QUEUED, now) : null);
        }
        if (!hasCurrentHealthResults(wave)) {
            return rollout;
        }
        Map<String, RolloutUnit> eligibleUnits = new TreeMap<>(Maps.filterValues(
                Maps.filterKeys(rollout.units(), wave.unitNames()::contains),
                new WaveSelector(versionView, dependencyOrder, rollout)::isEligible));
        Set<DeviceId> deviceIds = eligibleUnits.values().stream()
                .flatMap(unit -> versionView.getParticipatingDevices(unit).stream())
                .collect(Collectors.toSet());
        var preparedWave = new Wave(
                eligibleUnits.keySet(),
                new TreeMap<>(Maps.filterKeys(wave.stepsByDevice(), deviceIds::contains)),
                wave.phase(),
                0,
                now,
                wave.exemptConfigs(),
                wave.forced());
        return rollout.withWave(
                eligibleUnits.isEmpty()
                        ? null
                        : new Wave(
                                preparedWave.unitNames(),
                                preparedWave.stepsByDevice(),
                                getFirstPhase(preparedWave),
                                0,
                                now,
                                new WaveAnalysis(versionView, rollout, preparedWave).findUnhealthyConfigs(),
                                wave.forced()));
    }

    private Wave.Phase getFirstPhase(Wave wave) {
        return requiresDrain(wave) ? Wave.Phase.DRAINING : Wave.Phase.APPLYING;
    }

    private boolean requiresDrain(Wave wave) {
        return wave.stepsByDevice().keySet().stream()
                .anyMatch(deviceId -> versionView.getDrainVersion(deviceId).isPresent());
    }

    private boolean isPhaseComplete(Wave wave, WaveAnalysis analysis) {
        return switch (wave.phase()) {
            case DRAINING ->
                getCurrentStepDevices(wave)
                        .allMatch(deviceId -> isApplyFinished(
                                new DeviceConfigKey(deviceId, ConfigKey.DRAIN), versionView.getDrainVersion(deviceId)));
            case APPLYING ->
                analysis.getUnits().stream()
                        .allMatch(unit -> isApplyFinished(
                                unit,
                                configKey -> wave.hasReachedDevice(configKey.deviceId())
                                        ? versionView.getDesiredVersion(configKey)
                                        : versionView.getAppliedVersion(configKey)));
            case UNDRAINING ->
                getCurrentStepDevices(wave)
                        .allMatch(deviceId ->
                                isApplyFinished(new DeviceConfigKey(deviceId, ConfigKey.DRAIN), Optional.empty()));
            case SOAKING ->
                !now.isBefore(wave.phaseStartTime().plus(versionView.getPolicy().soakDuration()));
            case CHECKING, CONFIRMING -> hasCurrentHealthResults(wave);
            case QUEUED, PREPARING, ROLLING_BACK, HALTED -> false;
        };
    }

    /** Returns the wave in its next phase, or empty if the wave has passed. */
    private Optional<Wave> computeNextPhase(Wave wave) {
        Optional<Wave> waveAfterStep = !wave.isLastStep()
                ? Optional.of(wave.advanceStep(getFirstPhase(wave), now))
                : Optional.of(wave.withPhase(Wave.Phase.SOAKING, now))
                        .filter(_ -> requiresDrain(wave)
                                || versionView.getPolicy().soakDuration().isPositive());
        return switch (wave.phase()) {
            case DRAINING -> Optional.of(wave.withPhase(Wave.Phase.APPLYING, now));
            case APPLYING -> Optional.of(wave.withPhase(Wave.Phase.CHECKING, now));
            case CHECKING ->
                requiresDrain(wave) ? Optional.of(wave.withPhase(Wave.Phase.UNDRAINING, now)) : waveAfterStep;
            case UNDRAINING -> waveAfterStep;
            case SOAKING -> Optional.of(wave.withPhase(Wave.Phase.CONFIRMING, now));
            case QUEUED, PREPARING, CONFIRMING, ROLLING_BACK, HALTED -> Optional.empty();
        };
    }

    private static Stream<DeviceId> getCurrentStepDevices(Wave wave) {
        return Maps.filterValues(wave.stepsByDevice(), step -> step == wave.step()).keySet().stream();
    }

    /** A drain failure cannot be tolerated or accepted: the device would change under load, or stay drained. */
    private Optional<String> findDrainError(Wave wave) {
        boolean draining = wave.phase() == Wave.Phase.DRAINING;
        return getCurrentStepDevices(wave)
                .filter(_ -> draining || wave.phase() == Wave.Phase.UNDRAINING)
                .flatMap(deviceId -> versionView
                        .findRejection(
                                new DeviceConfigKey(deviceId, ConfigKey.DRAIN),
                                draining ? versionView.getDrainVersion(deviceId) : Optional.empty())
                        .map(configStatus -> versionView.getDeviceName(deviceId) + " cannot be "
                                + (draining ? "drained: " : "undrained: ") + configStatus.message())
                        .stream())
                .findFirst();
    }

    private boolean hasCurrentHealthResults(Wave wave) {
        return wave.stepsByDevice().keySet().stream()
                .allMatch(deviceId -> versionView.isUnavailable(deviceId)
                        || versionView
                                .findRecord(deviceId)
                                .map(record ->
                                        Objects.equals(record.health().checkRequestId(), wave.getHealthCheckMarker()))
                                .orElse(versionView.findDevice(deviceId).isEmpty()));
    }

    private boolean isApplyFinished(
            RolloutUnit unit, Function<DeviceConfigKey, Optional<ConfigVersion>> versionLookup) {
        return versionView.isSuspended(unit)
                || unit.previousVersions().keySet().stream()
                        .allMatch(configKey -> isApplyFinished(configKey, versionLookup.apply(configKey)));
    }

    /**
     * Returns whether the Config has {@code version} applied, or waiting will not apply it. An in-doubt transaction may
     * have applied a different version.
     */
    private boolean isApplyFinished(DeviceConfigKey configKey, Optional<ConfigVersion> version) {
        boolean devicePending = versionView
                .findRecord(configKey.deviceId())
                .filter(record -> record.status().syncStatus() == SyncStatus.PENDING)
                .isPresent();
        return (versionView.getAppliedVersion(configKey).equals(version) && !devicePending)
                || versionView.isUnavailable(configKey.deviceId())
                || versionView.findDevice(configKey.deviceId()).isEmpty()
                || versionView.findRejection(configKey, version).isPresent()
                || dependencyOrder.pins().containsKey(configKey);
    }
}
