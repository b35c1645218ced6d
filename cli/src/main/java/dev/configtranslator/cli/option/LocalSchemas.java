package dev.configtranslator.cli.option;

import com.google.common.base.Suppliers;
import dev.configtranslator.model.yang.Schema;
import dev.configtranslator.model.yang.SchemaCache;
import dev.configtranslator.model.yang.YangFiles;
import java.util.Optional;
import java.util.function.Supplier;

/** The schema cache and the YANG modules of {@code --yang}, each opened on first use. */
public final class LocalSchemas {
    private final Supplier<SchemaCache> schemaCache;
    private final Supplier<Optional<YangFiles>> configuredYangFiles;

    public LocalSchemas(CacheOptions options) {
        schemaCache = Suppliers.memoize(
                () -> new SchemaCache(options.getCacheDirectory(), ApplicationFactory.getDefaultPlatform()));
        configuredYangFiles = Suppliers.memoize(
                () -> Optional.ofNullable(options.yangDirectory).map(YangFiles::fromDirectory));
    }

    public SchemaCache getSchemaCache() {
        return schemaCache.get();
    }

    public Optional<YangFiles> findConfiguredYangFiles() {
        return configuredYangFiles.get();
    }

    /**
     * Loads the schema of {@code files}. With {@code --yang}, an invalid module is an invalid setting and fails the
     * load; in a repository, it is an error of that file only.
     */
    public Schema loadSchema(YangFiles files) {
        return findConfiguredYangFiles().isPresent()
                ? schemaCache.get().loadSchemaStrictly(files)
                : schemaCache.get().loadSchema(files);
    }
}
