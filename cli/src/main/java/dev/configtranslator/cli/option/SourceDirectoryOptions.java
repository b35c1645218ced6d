package dev.configtranslator.cli.option;

import dev.configtranslator.core.source.RepositoryLayout;
import dev.configtranslator.model.file.FileTree;
import picocli.CommandLine.Option;

/** The options that set the directories of services, Nodes and translators in the services repository. */
public final class SourceDirectoryOptions {
    @Option(names = "--services-subpath", paramLabel = "PATH", description = "Default: services. [$SERVICES_SUBPATH]")
    String servicesDirectory = RepositoryLayout.DEFAULT.servicesDirectory();

    @Option(names = "--nodes-subpath", paramLabel = "PATH", description = "Default: nodes. [$NODES_SUBPATH]")
    String nodesDirectory = RepositoryLayout.DEFAULT.nodesDirectory();

    @Option(
            names = "--translators-subpath",
            paramLabel = "PATH",
            description = "Default: translators. [$TRANSLATORS_SUBPATH]")
    String translatorsDirectory = RepositoryLayout.DEFAULT.translatorsDirectory();

    public RepositoryLayout createLayout(String outputDirectory, String stateDirectory) {
        return new RepositoryLayout(
                FileTree.normalizeDirectory("SERVICES_SUBPATH", servicesDirectory),
                FileTree.normalizeDirectory("NODES_SUBPATH", nodesDirectory),
                FileTree.normalizeDirectory("TRANSLATORS_SUBPATH", translatorsDirectory),
                outputDirectory,
                stateDirectory);
    }
}
