package dev.configtranslator.model.yang;

import static java.util.Objects.requireNonNull;

import com.google.common.cache.CacheBuilder;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.configtranslator.model.error.EnvironmentException;
import dev.configtranslator.model.error.InputException;
import dev.configtranslator.model.error.ReasonCode;
import dev.configtranslator.model.error.SettingException;
import dev.configtranslator.model.file.AtomicFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;

/** A disk cache of compiled schemas, because parsing YANG takes seconds and a run should take less than one. */
public final class SchemaCache {
    /**
     * Increment when {@code schema.proto} changes, or the output of the compiler or of any {@link SchemaRules} for the
     * same files.
     */
    private static final int VERSION = 7;

    /** A set with more files is loaded lazily, one top-level node at a time. */
    private static final int MAX_EAGER_FILE_COUNT = 64;

    private static final int MAX_SCHEMAS_IN_MEMORY = 8;

    private final Path directory;
    private final SchemaRules rules;
    private final Map<String, Schema> schemasByFingerprint = CacheBuilder.newBuilder()
            .concurrencyLevel(1)
            .maximumSize(MAX_SCHEMAS_IN_MEMORY)
            .<String, Schema>build()
            .asMap();

    private final Set<String> usedEntryNames = ConcurrentHashMap.newKeySet();
    private volatile Function<String, Optional<byte[]>> fallbackSource = _ -> Optional.empty();

    /** Caches with different {@code rules} may share {@code cacheDir}. */
    public SchemaCache(Path cacheDir, SchemaRules rules) {
        this.rules = rules;
        directory = cacheDir.resolve("yang");
    }

    public Schema loadSchema(YangFiles yangFiles) {
        return schemasByFingerprint.computeIfAbsent(
                yangFiles.computeFingerprint(),
                _ -> yangFiles.files().size() <= MAX_EAGER_FILE_COUNT
                        ? loadEagerly(yangFiles, getEntryPrefix(yangFiles) + "all")
                        : loadLazily(yangFiles));
    }

    /** Loads user-specified YANG files. Throws {@link SettingException} if the schema reports a rejected file. */
    public Schema loadSchemaStrictly(YangFiles yangFiles) {
        Schema schema = loadSchema(yangFiles);
        if (!schema.rejectedFiles().isEmpty()) {
            Schema.RejectedFile firstRejectedFile = schema.rejectedFiles().getFirst();
            throw new SettingException("YANG_PATH (--yang): " + firstRejectedFile.file() + ":"
                    + firstRejectedFile.line() + ": " + firstRejectedFile.message());
        }
        return schema;
    }

    /** Sets the fallback that supplies, by name, entries missing from the local cache. */
    public void setFallbackSource(Function<String, Optional<byte[]>> source) {
        fallbackSource = source;
    }

    /** Returns the name prefix of the cache entries for {@code yangFiles}. */
    public String getEntryPrefix(YangFiles yangFiles) {
        return VERSION + "-" + rules.getCacheKey() + "-" + yangFiles.computeFingerprint() + "-";
    }

    /** Returns the names of the cache entries for {@code yangFiles} that this process has used. */
    public Set<String> getUsedEntryNames(YangFiles yangFiles) {
        String prefix = getEntryPrefix(yangFiles);
        return Set.copyOf(Sets.filter(usedEntryNames, name -> name.startsWith(prefix)));
    }

    public Optional<byte[]> findEntry(String name) {
        try {
            return Optional.of(Files.readAllBytes(directory.resolve(name)));
        } catch (IOException _) {
            return Optional.empty();
        }
    }

    private Schema loadEagerly(YangFiles yangFiles, String name) {
        return getOrCreateEntry(
                name,
                CacheEntryCodec::decodeSchema,
                CacheEntryCodec::encodeSchema,
                () -> YangParser.parse(yangFiles, rules));
    }

    private Schema loadLazily(YangFiles yangFiles) {
        ModuleIndex index = getOrCreateEntry(
                getEntryPrefix(yangFiles) + "index",
                CacheEntryCodec::decodeIndex,
                CacheEntryCodec::encodeIndex,
                () -> ModuleIndex.of(yangFiles));
        Map<String, Set<String>> modulesByName = index.getModulesByTopLevelName();
        var topLevelNodesByName = new ConcurrentHashMap<String, List<SchemaNode>>();
        Map<String, List<SchemaNode>> children = Maps.asMap(
                modulesByName.keySet(),
                name -> topLevelNodesByName.computeIfAbsent(name, _ -> {
                    Set<String> paths =
                            Set.copyOf(index.getRequiredFiles(name, requireNonNull(modulesByName.get(name))));
                    Schema partialSchema = loadEagerly(
                            yangFiles.filterByPaths(paths),
                            getEntryPrefix(yangFiles)
                                    + yangFiles.filterByPaths(paths).computeFingerprint());
                    if (partialSchema.root().getChildrenNamed(name).isEmpty()
                            && !partialSchema.rejectedFiles().isEmpty()) {
                        Schema.RejectedFile firstRejectedFile =
                                partialSchema.rejectedFiles().getFirst();
                        throw new InputException(
                                        "cannot load the YANG modules for /" + name + ": " + firstRejectedFile.file()
                                                + ":" + firstRejectedFile.line() + ": " + firstRejectedFile.message())
                                .withReason(ReasonCode.INVALID_YANG_MODULE, firstRejectedFile.file());
                    }
                    return partialSchema.root().getChildrenNamed(name);
                }));
        return new Schema(SchemaNode.createRoot(children), index.getRevisions(), List.of());
    }

    /** An entry that {@code decoder} rejects is a cache miss. */
    private <T> T getOrCreateEntry(
            String name, Function<byte[], Optional<T>> decoder, Function<T, byte[]> encoder, Supplier<T> factory) {
        usedEntryNames.add(name);
        return findEntry(name)
                .flatMap(decoder)
                .or(() -> fallbackSource.apply(name).flatMap(decoder))
                .orElseGet(() -> {
                    T value = factory.get();
                    writeEntry(name, encoder.apply(value));
                    return value;
                });
    }

    private void writeEntry(String name, byte[] bytes) {
        try {
            AtomicFile.write(directory.resolve(name), bytes);
        } catch (IOException e) {
            throw new EnvironmentException("cannot write to the cache; set CACHE_DIR to a writable directory", e);
        }
    }
}
