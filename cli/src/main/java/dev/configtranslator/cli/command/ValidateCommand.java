package dev.configtranslator.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.google.common.collect.Lists;
import dev.configtranslator.cli.option.ApplicationFactory;
import dev.configtranslator.cli.option.CacheOptions;
import dev.configtranslator.cli.option.CommandContext;
import dev.configtranslator.cli.option.CommonOptions;
import dev.configtranslator.cli.option.ExitCode;
import dev.configtranslator.cli.option.LocalSchemas;
import dev.configtranslator.cli.option.SourceDirectoryOptions;
import dev.configtranslator.cli.print.Diagnostic;
import dev.configtranslator.cli.print.DiagnosticJson;
import dev.configtranslator.core.golden.GoldenCase;
import dev.configtranslator.core.pipeline.SourceSnapshot;
import dev.configtranslator.core.pipeline.Translation;
import dev.configtranslator.core.pipeline.TranslationOptions;
import dev.configtranslator.core.pipeline.TranslationResult;
import dev.configtranslator.core.source.RepositoryLayout;
import dev.configtranslator.core.state.SourceCommit;
import dev.configtranslator.model.document.JsonRecords;
import dev.configtranslator.model.error.EnvironmentException;
import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.model.error.Reason;
import dev.configtranslator.model.error.SettingException;
import dev.configtranslator.model.file.AtomicFile;
import dev.configtranslator.model.file.DirectoryTree;
import dev.configtranslator.model.file.FileEdits;
import dev.configtranslator.model.format.StoredEnum;
import dev.configtranslator.model.manifest.Finding;
import dev.configtranslator.model.manifest.MassDeleteThreshold;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code validate} command: runs the production translator on a directory, and discards the output. */
@Command(
        description =
                "Check a working directory as immediate would, run its translator tests, and report every error. It needs no remote and no device.")
public final class ValidateCommand implements Callable<Integer> {
    private final CommandContext context;

    enum Format implements StoredEnum {
        TEXT("TEXT"),
        JSON("JSON"),
        GITHUB("GITHUB");

        private final String storedName;

        Format(String storedName) {
            this.storedName = storedName;
        }

        @Override
        public String getStoredName() {
            return storedName;
        }

        /** Picocli parses and completes the values of an enum by this text. */
        @Override
        public String toString() {
            return storedName;
        }
    }

    @Parameters(
            paramLabel = "DIR",
            arity = "0..1",
            description = "The root of the services repository. Default: the current directory.")
    Path repositoryDirectory = Path.of(".");

    @Option(
            names = "--output",
            paramLabel = "FORMAT",
            description = "text, json, or github for annotations. [$OUTPUT_FORMAT]")
    Format format = Format.TEXT;

    @Option(
            names = "--update-tests",
            description = "Write the actual output of each translator test as its expected output.")
    boolean updateTests;

    @Mixin
    SourceDirectoryOptions directoryOptions = new SourceDirectoryOptions();

    @Mixin
    CacheOptions cacheOptions;

    @Mixin
    CommonOptions commonOptions = new CommonOptions();

    private record ResultJson(
            @JsonProperty("resources") int resourceCount,
            @JsonProperty("tests") int testCount,
            List<DiagnosticJson> problems) {}

    public ValidateCommand(CommandContext context) {
        this.context = context;
        cacheOptions = new CacheOptions(context);
    }

    @Override
    public Integer call() {
        if (!Files.isDirectory(repositoryDirectory)) {
            throw new SettingException(repositoryDirectory + " is not a directory");
        }
        RepositoryLayout layout = directoryOptions.createLayout(
                RepositoryLayout.DEFAULT.outputDirectory(), RepositoryLayout.DEFAULT.stateDirectory());
        var schemas = new LocalSchemas(cacheOptions);
        var options = new TranslationOptions(
                ApplicationFactory.getDefaultPlatform(),
                layout,
                true,
                MassDeleteThreshold.DEFAULT_MAX,
                0,
                schemas.findConfiguredYangFiles().orElse(null),
                schemas::loadSchema);
        var source = new SourceSnapshot(
                new DirectoryTree(repositoryDirectory), new SourceCommit("", ""), "", null, Map.of());
        TranslationResult result = Translation.run(
                source, FileEdits.createDiscarding(), options.withProgressListener(context.createProgressListener()));
        result.notes().forEach(note -> context.err().println("note: " + note));
        var errors = new ArrayList<>(Diagnostic.of(result));
        List<GoldenCase> goldenCases = GoldenCase.runAll(source.tree(), options);
        for (GoldenCase goldenCase : goldenCases) {
            if (goldenCase.isOutdated() && updateTests) {
                updateExpectedOutput(goldenCase);
            } else if (goldenCase.difference() instanceof Finding(int line, String message, Reason _)) {
                errors.add(new Diagnostic(
                        true, "test_failed", goldenCase.getExpectedPath(), Math.max(1, line), message, ""));
            }
        }
        printResult(errors, result.renderCount(), goldenCases.size());
        return ExitCode.of(!errors.isEmpty());
    }

    private void updateExpectedOutput(GoldenCase goldenCase) {
        try {
            AtomicFile.write(
                    repositoryDirectory.resolve(goldenCase.getExpectedPath()),
                    goldenCase.actual().getBytes(UTF_8));
        } catch (IOException e) {
            throw new EnvironmentException("cannot write " + goldenCase.getExpectedPath(), e);
        }
        context.err().println("note: updated " + goldenCase.getExpectedPath());
    }

    private void printResult(List<Diagnostic> errors, int resourceCount, int testCount) {
        if (format == Format.JSON) {
            context.out()
                    .print(JsonRecords.writePretty(
                            new ResultJson(resourceCount, testCount, Lists.transform(errors, DiagnosticJson::of))));
            return;
        }
        Path workingDirectory = Path.of("").toAbsolutePath();
        Path repositoryRoot = repositoryDirectory.toAbsolutePath().normalize();
        String relativeRoot = repositoryRoot.startsWith(workingDirectory)
                ? workingDirectory.relativize(repositoryRoot).toString()
                : "";
        errors.forEach(error ->
                context.out().println(format == Format.GITHUB ? error.toGitHubAnnotation(relativeRoot) : error));
        context.out()
                .println((testCount == 0 ? "" : MessageFormatter.formatCount(testCount, "translator test") + " run, ")
                        + MessageFormatter.formatCount(resourceCount, "resource") + " checked, "
                        + (errors.isEmpty() ? "no errors" : MessageFormatter.formatCount(errors.size(), "error")));
    }
}
