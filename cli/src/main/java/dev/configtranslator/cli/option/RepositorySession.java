package dev.configtranslator.cli.option;

import dev.configtranslator.application.store.GitFleetRepository;
import dev.configtranslator.application.store.SchemaResolver;
import dev.configtranslator.reconciler.pipeline.ReconcileSettings;

/** The open device-configs repository, the schema resolver, and reconcile settings with the default policy. */
public record RepositorySession(
        GitFleetRepository repository, SchemaResolver schemaResolver, ReconcileSettings settings)
        implements AutoCloseable {

    @Override
    public void close() {
        schemaResolver.close();
        repository.mirror().close();
    }
}
