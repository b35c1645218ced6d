package dev.configtranslator.model.manifest;

/** Identifies a translator by its directory in the services repository, which is also its stored form. */
public record TranslatorId(String directory) {
    @Override
    public String toString() {
        return directory;
    }
}
