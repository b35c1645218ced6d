package dev.configtranslator.cli.command;

import dev.configtranslator.cli.option.CommandContext;
import dev.configtranslator.cli.option.CommonOptions;
import dev.configtranslator.cli.option.ExitCode;
import dev.configtranslator.cli.option.SourceDirectoryOptions;
import dev.configtranslator.core.pipeline.TranslatorDefinitions;
import dev.configtranslator.core.schema.EditorSchema;
import dev.configtranslator.core.source.RepositoryLayout;
import dev.configtranslator.model.error.SettingException;
import dev.configtranslator.model.file.DirectoryTree;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** The {@code schema} command. */
@Command(
        description =
                "Print one JSON Schema for all kinds of a working directory, for completion and validation of service files in an editor.")
public final class SchemaCommand implements Callable<Integer> {
    private final CommandContext context;

    @Parameters(
            paramLabel = "DIR",
            arity = "0..1",
            description = "The root of the services repository. Default: the current directory.")
    Path repositoryDirectory = Path.of(".");

    @Mixin
    SourceDirectoryOptions directoryOptions = new SourceDirectoryOptions();

    @Mixin
    CommonOptions commonOptions = new CommonOptions();

    public SchemaCommand(CommandContext context) {
        this.context = context;
    }

    @Override
    public Integer call() {
        RepositoryLayout layout = directoryOptions.createLayout(
                RepositoryLayout.DEFAULT.outputDirectory(), RepositoryLayout.DEFAULT.stateDirectory());
        var sourceTree = new DirectoryTree(repositoryDirectory);
        if (!sourceTree.hasDirectory(layout.translatorsDirectory())) {
            throw new SettingException(repositoryDirectory + " has no directory " + layout.translatorsDirectory());
        }
        TranslatorDefinitions definitions = TranslatorDefinitions.read(sourceTree, layout);
        definitions
                .problems()
                .forEach(problem -> problem.findings()
                        .forEach(finding -> context.err().println("error: " + problem.formatFinding(finding))));
        if (definitions.problems().isEmpty()) {
            context.out().print(EditorSchema.generateJson(definitions.translators()));
        }
        return ExitCode.of(!definitions.problems().isEmpty());
    }
}
