package dev.configtranslator.application.store;

import com.github.benmanes.caffeine.cache.Cache;
import dev.configtranslator.core.source.RepositoryLayout;
import dev.configtranslator.git.repository.Mirror;
import dev.configtranslator.model.error.SettingException;
import dev.configtranslator.model.yang.Schema;
import dev.configtranslator.model.yang.YangFiles;
import dev.configtranslator.reconciler.inventory.SchemaProvider;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Resolves the schema of a device: from {@code --yang} if it is set, otherwise from the device's Schema manifest,
 * otherwise from the {@code yang/} directory of the services repository.
 */
public final class SchemaResolver implements SchemaProvider, AutoCloseable {
    private static final Duration FETCH_INTERVAL = Duration.ofSeconds(30);

    private final Supplier<Optional<YangFiles>> configuredFiles;
    private final Function<YangFiles, Schema> fileLoader;
    private final GitSchemaLoader gitSchemaLoader;

    private final @Nullable ServicesBranch servicesBranch;
    private final Cache<ServicesBranch, Optional<Schema>> fetchedSchemas;
    private @Nullable Mirror servicesMirror;
    private volatile @Nullable LoadedSchema translationSchema;

    private record LoadedSchema(String fingerprint, Optional<Schema> schema) {}

    /** A branch of the services repository, whose mirror is opened on first use. Null {@code name} is the default. */
    public record ServicesBranch(
            Supplier<Mirror> mirrorFactory, @Nullable String name) {}

    /**
     * Takes ownership of {@code gitSchemaLoader}.
     *
     * @param configuredFiles the files of {@code --yang}
     * @param servicesBranch null if {@code IN_REPO_PATH} is not set
     */
    public SchemaResolver(
            Supplier<Optional<YangFiles>> configuredFiles,
            Function<YangFiles, Schema> fileLoader,
            GitSchemaLoader gitSchemaLoader,
            @Nullable ServicesBranch servicesBranch,
            InstantSource clock) {
        this.configuredFiles = configuredFiles;
        this.fileLoader = fileLoader;
        this.gitSchemaLoader = gitSchemaLoader;
        this.servicesBranch = servicesBranch;
        fetchedSchemas = RepositoryCaches.createExpiringCache(FETCH_INTERVAL, clock);
    }

    /** Fetches the schema for a command that runs no translation. Returns empty if the branch has no YANG files. */
    private synchronized Optional<Schema> fetchServicesSchema(ServicesBranch branch) {
        Mirror mirror =
                servicesMirror != null ? servicesMirror : branch.mirrorFactory().get();
        servicesMirror = mirror;
        return Mirror.runWithCacheRecovery(
                List.of(mirror),
                () -> loadSchema(
                        YangFiles.fromTree(mirror.fetchBranch(branch.name()).tip(), RepositoryLayout.YANG_DIRECTORY)));
    }

    private Optional<Schema> loadSchema(YangFiles files) {
        return files.files().isEmpty() ? Optional.empty() : Optional.of(fileLoader.apply(files));
    }

    /**
     * Loads the YANG {@code files} that a translation used as the schema of the services repository. Returns true on
     * the first call, and if their fingerprint differs from that of the previous call.
     */
    public boolean updateSchema(YangFiles files) {
        LoadedSchema previousSchema = translationSchema;
        translationSchema = new LoadedSchema(files.computeFingerprint(), loadSchema(files));
        return previousSchema == null || !previousSchema.fingerprint.equals(files.computeFingerprint());
    }

    private Optional<Schema> findServicesSchema() {
        LoadedSchema loadedSchema = translationSchema;
        return loadedSchema != null
                ? loadedSchema.schema
                : Optional.ofNullable(servicesBranch)
                        .flatMap(branch -> fetchedSchemas.get(branch, this::fetchServicesSchema));
    }

    @Override
    public Schema getSchema(@Nullable String schemaSpecs) {
        return configuredFiles
                .get()
                .map(fileLoader)
                .or(() -> schemaSpecs == null
                        ? findServicesSchema()
                        : Optional.of(gitSchemaLoader.loadSchema(schemaSpecs)))
                .orElseThrow(() -> new SettingException(
                        "this command requires a YANG schema; set --yang or YANG_PATH to the starter's yang/ directory, set IN_REPO_PATH, or commit a Schema. "
                                + Schema.YANG_DOWNLOAD_HINT));
    }

    @Override
    public synchronized void close() {
        if (servicesMirror != null) {
            servicesMirror.close();
        }
        gitSchemaLoader.close();
    }
}
