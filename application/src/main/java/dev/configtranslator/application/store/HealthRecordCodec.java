package dev.configtranslator.application.store;

import com.google.common.base.Strings;
import dev.configtranslator.model.file.FileEdits;
import dev.configtranslator.model.file.FileInfo;
import dev.configtranslator.model.file.FileTree;
import dev.configtranslator.model.manifest.ConfigKey;
import dev.configtranslator.model.manifest.StateFormat;
import dev.configtranslator.reconciler.state.Health;
import dev.configtranslator.reconciler.state.HealthCheckResult;
import dev.configtranslator.reconciler.state.HealthRecord;
import dev.configtranslator.reconciler.state.LazyValue;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads and writes a device's {@code checks.json} and {@code health.json}. Each is parsed only when it is loaded. */
final class HealthRecordCodec {
    private static final String CHECKS_FILE = "/checks.json";
    private static final String HEALTH_FILE = "/health.json";

    record ChecksFile(int format, SortedMap<ConfigKey, Map<String, String>> configs)
            implements StateFileMapper.StateFile {}

    /** The two most frequent results are stored as lists of keys. */
    record HealthFile(int format, List<ConfigKey> up, List<ConfigKey> unread, SortedMap<ConfigKey, Result> others)
            implements StateFileMapper.StateFile {
        static HealthFile of(Map<ConfigKey, HealthCheckResult> results) {
            var file = new HealthFile(StateFormat.VERSION, new ArrayList<>(), new ArrayList<>(), new TreeMap<>());
            results.forEach((key, result) -> {
                if (result.equals(HealthCheckResult.ALWAYS_UP)) {
                    file.up.add(key);
                } else if (result.equals(HealthCheckResult.NOT_CHECKED)) {
                    file.unread.add(key);
                } else {
                    file.others.put(
                            key,
                            new Result(
                                    result.health(),
                                    Strings.nullToEmpty(result.message()),
                                    result.timestamp(),
                                    result.changeCount()));
                }
            });
            return file;
        }

        Map<ConfigKey, HealthCheckResult> toResults() {
            Map<ConfigKey, HealthCheckResult> results = StateFileMapper.convertValues(
                    others,
                    result -> new HealthCheckResult(
                            result.health(), Strings.emptyToNull(result.cause()), result.at(), result.changes()));
            up.forEach(key -> results.put(key, HealthCheckResult.ALWAYS_UP));
            unread.forEach(key -> results.put(key, HealthCheckResult.NOT_CHECKED));
            return results;
        }
    }

    record Result(Health health, String cause, Instant at, int changes) {}

    private HealthRecordCodec() {}

    static HealthRecord readHealthRecord(FileTree commit, String directory, @Nullable String checkRequestId) {
        return new HealthRecord(
                readLazily(commit, directory + CHECKS_FILE, ChecksFile.class, ChecksFile::configs),
                readLazily(commit, directory + HEALTH_FILE, HealthFile.class, HealthFile::toResults),
                checkRequestId);
    }

    private static <T extends StateFileMapper.StateFile, V> LazyValue<Map<ConfigKey, V>> readLazily(
            FileTree commit, String path, Class<T> type, Function<T, Map<ConfigKey, V>> decoder) {
        FileInfo file = commit.findFile(path);
        return file == null
                ? LazyValue.of(Map.of())
                : LazyValue.ofStored(file.hash(), () -> StateFileMapper.read(commit, file, type, decoder));
    }

    static void writeHealthRecord(FileEdits edits, String directory, HealthRecord health) {
        writeFile(
                edits,
                directory + CHECKS_FILE,
                health.checks(),
                checks -> new ChecksFile(StateFormat.VERSION, new TreeMap<>(checks)));
        writeFile(edits, directory + HEALTH_FILE, health.results(), HealthFile::of);
    }

    private static <V> void writeFile(
            FileEdits edits,
            String path,
            LazyValue<Map<ConfigKey, V>> values,
            Function<Map<ConfigKey, V>, StateFileMapper.StateFile> encoder) {
        Optional<String> unchangedHash = values.findStoredHash();
        if (unchangedHash.isPresent()) {
            edits.putHash(path, unchangedHash.get());
        } else if (values.load().isEmpty()) {
            edits.deleteFile(path);
        } else {
            edits.writeText(path, StateFileMapper.write(encoder.apply(values.load())));
        }
    }
}
