package dev.configtranslator.cli.option;

import dev.configtranslator.core.source.RepositoryLayout;
import dev.configtranslator.model.file.FileTree;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that locate the services repository and configure its translation. */
public final class TranslateOptions {
    @Mixin
    ServicesRepositoryOptions servicesRepository = new ServicesRepositoryOptions();

    @Option(
            names = "--internaldb-subpath",
            paramLabel = "PATH",
            description =
                    "This instance's state, in the device-configs repository. Default: translator-db. [$INTERNALDB_SUBPATH]")
    String stateDirectory = RepositoryLayout.DEFAULT.stateDirectory();

    @Mixin
    SourceDirectoryOptions directoryOptions = new SourceDirectoryOptions();

    public ServicesRepositoryOptions getServicesRepository() {
        return servicesRepository;
    }

    RepositoryLayout createLayout(DeviceConfigsRepositoryOptions outputRepository) {
        return directoryOptions.createLayout(
                outputRepository.getManifestDirectory(),
                FileTree.normalizeDirectory("INTERNALDB_SUBPATH", stateDirectory));
    }
}
