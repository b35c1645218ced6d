package dev.configtranslator.application.store;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.github.benmanes.caffeine.cache.Cache;
import com.google.common.base.Strings;
import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import dev.configtranslator.model.document.JsonRecords;
import dev.configtranslator.model.file.FileEdits;
import dev.configtranslator.model.file.FileInfo;
import dev.configtranslator.model.file.FileTree;
import dev.configtranslator.model.manifest.ConfigVersion;
import dev.configtranslator.model.manifest.DeviceId;
import dev.configtranslator.model.manifest.ResourceId;
import dev.configtranslator.model.manifest.StateFormat;
import dev.configtranslator.reconciler.state.DeviceConfigKey;
import dev.configtranslator.reconciler.state.Rollout;
import dev.configtranslator.reconciler.state.RolloutState;
import dev.configtranslator.reconciler.state.RolloutUnit;
import dev.configtranslator.reconciler.state.ServiceRollback;
import dev.configtranslator.reconciler.state.Wave;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads and writes the {@link RolloutState}. Each previous version is stored next to it, for caches that have no
 * history.
 *
 * @param statesByHash the parsed content of {@code held.json}, by blob hash
 */
record RolloutStateCodec(String rootDirectory, Cache<String, RolloutState> statesByHash) {
    private static final String STATE_FILE = "/held.json";
    private static final String COMMIT_FILE = "/seen.json";

    record CommitFile(int format, String commit) implements StateFileMapper.StateFile {}

    /** Format 1 stores an absent version or message as the empty string. */
    record RolloutsFile(int format, List<StoredRollout> rollouts, SortedMap<ResourceId, StoredRollback> undos)
            implements StateFileMapper.StateFile {
        static RolloutsFile of(RolloutState state) {
            return new RolloutsFile(
                    StateFormat.VERSION,
                    Lists.transform(state.rollouts(), StoredRollout::of),
                    StateFileMapper.convertValues(state.rollbacks(), StoredRollback::of));
        }

        RolloutState toState() {
            return new RolloutState(
                    null,
                    rollouts.stream().map(StoredRollout::toRollout).toList(),
                    StateFileMapper.convertValues(undos, StoredRollback::toRollback));
        }
    }

    record StoredRollout(
            String id,
            int passed,
            int waves,
            int failures,
            String cause,
            SortedSet<String> blamed,
            SortedSet<String> troubled,
            SortedSet<String> dismissed,
            @JsonSetter(nulls = Nulls.SET) @Nullable StoredWave wave,
            SortedMap<String, StoredUnit> members) {
        static StoredRollout of(Rollout rollout) {
            Wave wave = rollout.wave();
            return new StoredRollout(
                    rollout.id(),
                    rollout.passedUnitCount(),
                    rollout.passedWaveCount(),
                    rollout.failureCount(),
                    Strings.nullToEmpty(rollout.haltMessage()),
                    new TreeSet<>(rollout.failedSubjects()),
                    new TreeSet<>(rollout.previouslyRejectedUnits()),
                    new TreeSet<>(rollout.deferredUnits()),
                    wave == null ? null : StoredWave.of(wave),
                    StateFileMapper.convertValues(rollout.units(), StoredUnit::of));
        }

        Rollout toRollout() {
            return new Rollout(
                    id,
                    StateFileMapper.convertValues(members, StoredUnit::toUnit),
                    passed,
                    waves,
                    failures,
                    wave == null ? null : wave.toWave(),
                    Strings.emptyToNull(cause),
                    blamed,
                    troubled,
                    dismissed);
        }
    }

    record StoredWave(
            Wave.Phase phase,
            int step,
            Instant since,
            boolean forced,
            SortedSet<String> members,
            SortedMap<DeviceId, Integer> steps,
            SortedSet<DeviceConfigKey> excused) {
        static StoredWave of(Wave wave) {
            return new StoredWave(
                    wave.phase(),
                    wave.step(),
                    wave.phaseStartTime(),
                    wave.forced(),
                    new TreeSet<>(wave.unitNames()),
                    new TreeMap<>(wave.stepsByDevice()),
                    new TreeSet<>(wave.exemptConfigs()));
        }

        Wave toWave() {
            return new Wave(members, steps, phase, step, since, excused, forced);
        }
    }

    record StoredUnit(
            ResourceId service,
            SortedMap<DeviceConfigKey, String> previous,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<ResourceId> needs) {
        static StoredUnit of(RolloutUnit unit) {
            return new StoredUnit(unit.service(), formatVersions(unit.previousVersions()), unit.dependencies());
        }

        RolloutUnit toUnit() {
            return new RolloutUnit(service, parseVersions(previous), needs);
        }
    }

    record StoredRollback(SortedMap<DeviceConfigKey, String> refused, SortedMap<DeviceConfigKey, String> previous) {
        static StoredRollback of(ServiceRollback rollback) {
            return new StoredRollback(
                    StateFileMapper.convertValues(rollback.rejectedVersions(), ConfigVersion::blobHash),
                    formatVersions(rollback.previousVersions()));
        }

        ServiceRollback toRollback() {
            return new ServiceRollback(
                    StateFileMapper.convertValues(refused, ConfigVersion::ofBlob), parseVersions(previous));
        }
    }

    private static SortedMap<DeviceConfigKey, String> formatVersions(
            Map<DeviceConfigKey, Optional<ConfigVersion>> versions) {
        return StateFileMapper.convertValues(
                versions, version -> version.map(ConfigVersion::blobHash).orElse(""));
    }

    private static Map<DeviceConfigKey, Optional<ConfigVersion>> parseVersions(Map<DeviceConfigKey, String> hashes) {
        return StateFileMapper.convertValues(
                hashes, hash -> Optional.ofNullable(Strings.emptyToNull(hash)).map(ConfigVersion::ofBlob));
    }

    String getDirectory() {
        return "rollouts/" + rootDirectory;
    }

    RolloutState readState(FileTree commit) {
        FileInfo stateFile = commit.findFile(getDirectory() + STATE_FILE);
        RolloutState state = stateFile == null
                ? RolloutState.EMPTY
                : statesByHash.get(
                        stateFile.hash(),
                        _ -> StateFileMapper.read(commit, stateFile, RolloutsFile.class, RolloutsFile::toState));
        FileInfo commitFile = commit.findFile(getDirectory() + COMMIT_FILE);
        return new RolloutState(
                commitFile == null
                        ? null
                        : Strings.emptyToNull(
                                StateFileMapper.read(commit, commitFile, CommitFile.class, CommitFile::commit)),
                state.rollouts(),
                state.rollbacks());
    }

    /** Replaces the state in the base of {@code edits} with {@code newState}. */
    void writeState(FileEdits edits, RolloutState newState) {
        RolloutState storedState = readState(edits.getBase());
        edits.writeText(
                getDirectory() + COMMIT_FILE,
                JsonRecords.writePretty(
                        new CommitFile(StateFormat.VERSION, Strings.nullToEmpty(newState.classifiedCommit()))));
        if (newState.hasSameRolloutsAndRollbacks(storedState)) {
            return;
        }
        Set<String> storedHashes = collectPreviousHashes(storedState);
        Set<String> newHashes = collectPreviousHashes(newState);
        Sets.difference(storedHashes, newHashes).forEach(hash -> edits.deleteFile(getVersionPath(hash)));
        Sets.difference(newHashes, storedHashes).forEach(hash -> edits.putHash(getVersionPath(hash), hash));
        if (newState.isEmpty()) {
            edits.deleteFile(getDirectory() + STATE_FILE);
        } else {
            edits.writeText(getDirectory() + STATE_FILE, StateFileMapper.write(RolloutsFile.of(newState)));
        }
    }

    private String getVersionPath(String hash) {
        return getDirectory() + "/previous/" + hash.substring(0, 2) + "/" + hash + ".yaml";
    }

    private static Set<String> collectPreviousHashes(RolloutState state) {
        return Stream.concat(
                        state.rollouts().stream()
                                .flatMap(rollout -> rollout.units().values().stream())
                                .map(RolloutUnit::previousVersions),
                        state.rollbacks().values().stream().map(ServiceRollback::previousVersions))
                .flatMap(previousVersions -> previousVersions.values().stream())
                .flatMap(Optional::stream)
                .map(ConfigVersion::blobHash)
                .collect(Collectors.toSet());
    }
}
