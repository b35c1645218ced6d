package dev.configtranslator.cli.command;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.google.common.io.MoreFiles;
import dev.configtranslator.cli.option.CommandContext;
import dev.configtranslator.cli.option.CommonOptions;
import dev.configtranslator.cli.option.ExitCode;
import dev.configtranslator.cli.option.OutputOption;
import dev.configtranslator.cli.starter.Starter;
import dev.configtranslator.model.document.JsonRecords;
import dev.configtranslator.model.error.EnvironmentException;
import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.model.error.SettingException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** The {@code init} command. */
@Command(description = "Write the starter services repository into a directory. It overwrites no file.")
public final class InitCommand implements Callable<Integer> {
    private final CommandContext context;

    @Parameters(paramLabel = "DIR", description = "Created if it does not exist.")
    Path targetDirectory = Path.of("");

    @Mixin
    OutputOption outputOption = new OutputOption();

    @Mixin
    CommonOptions commonOptions = new CommonOptions();

    private record ResultJson(@JsonProperty("folder") String directory, Set<String> files) {}

    public InitCommand(CommandContext context) {
        this.context = context;
    }

    @Override
    public Integer call() {
        SortedMap<String, byte[]> files = Starter.readFiles();
        // A Git hosting service can create a repository with a README.md. That file is kept, and is not a conflict.
        if (Files.exists(targetDirectory.resolve("README.md"))) {
            files.remove("README.md");
        }
        List<String> existingPaths = files.keySet().stream()
                .filter(path -> Files.exists(targetDirectory.resolve(path), LinkOption.NOFOLLOW_LINKS))
                .toList();
        if (!existingPaths.isEmpty()) {
            throw new SettingException(
                    targetDirectory + " already contains " + MessageFormatter.formatTruncatedList(existingPaths)
                            + "; nothing was written; specify another directory as DIR");
        }
        try {
            for (var file : files.entrySet()) {
                MoreFiles.createParentDirectories(targetDirectory.resolve(file.getKey()));
                Files.write(targetDirectory.resolve(file.getKey()), file.getValue(), StandardOpenOption.CREATE_NEW);
            }
        } catch (IOException e) {
            throw new EnvironmentException("cannot write into " + targetDirectory, e);
        }
        context.out()
                .print(
                        outputOption.isJson()
                                ? JsonRecords.writePretty(new ResultJson(targetDirectory.toString(), files.keySet()))
                                : "Wrote " + files.size() + " files into " + targetDirectory
                                        + ". Copy samples/l2tunnel.yaml into services/ for a first service, and commit.\n");
        return ExitCode.SUCCESS;
    }
}
