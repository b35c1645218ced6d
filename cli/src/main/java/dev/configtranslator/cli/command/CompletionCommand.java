package dev.configtranslator.cli.command;

import static java.util.Objects.requireNonNull;

import dev.configtranslator.cli.option.CommandContext;
import dev.configtranslator.cli.option.CommonOptions;
import dev.configtranslator.cli.option.ExitCode;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** The {@code completion} command. */
@Command(
        description =
                "Print the completion script for bash and zsh. Load it with: source <(config-translator completion)")
public final class CompletionCommand implements Callable<Integer> {
    public static final String NAME = "completion";

    private final CommandContext context;

    @Spec
    @Nullable
    CommandSpec commandSpec;

    @Mixin
    CommonOptions commonOptions = new CommonOptions();

    public CompletionCommand(CommandContext context) {
        this.context = context;
    }

    @Override
    public Integer call() {
        CommandSpec rootSpec = requireNonNull(commandSpec).root();
        context.out().print(AutoComplete.bash(rootSpec.name(), rootSpec.commandLine()));
        return ExitCode.SUCCESS;
    }
}
