package dev.configtranslator.cli.demo;

import dev.configtranslator.cli.option.CommandContext;
import dev.configtranslator.cli.option.CommonOptions;
import dev.configtranslator.cli.option.ExitCode;
import dev.configtranslator.cli.option.ShutdownSignalHandler;
import dev.configtranslator.model.error.EnvironmentException;
import java.io.IOException;
import java.util.concurrent.Callable;
import java.util.function.ToIntBiFunction;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The {@code demo} command. */
@Command(
        description =
                "Watch a service being created, changed, repaired and deleted, and a failing rollout being halted, on simulated devices in a temporary directory.")
public final class DemoCommand implements Callable<Integer> {
    private final CommandContext context;
    private final ToIntBiFunction<CommandContext, String[]> commandRunner;

    @Option(names = "--serve", description = "Then serve the web view until stopped.")
    boolean serve;

    @Option(
            names = "--listen",
            paramLabel = "HOST:PORT",
            description = "With --serve. Default: 127.0.0.1:8080. [$LISTEN]")
    String listenAddress = "127.0.0.1:8080";

    @Mixin
    CommonOptions commonOptions = new CommonOptions();

    /** Creates the command. {@code commandRunner} runs a command line and returns its exit code. */
    public DemoCommand(CommandContext context, ToIntBiFunction<CommandContext, String[]> commandRunner) {
        this.context = context;
        this.commandRunner = commandRunner;
    }

    @Override
    public Integer call() throws InterruptedException {
        return serve ? ShutdownSignalHandler.runUntilSignal(this::runDemo) : runDemo();
    }

    private int runDemo() {
        try (var demoEnvironment = new DemoEnvironment()) {
            var script = new DemoScript(demoEnvironment, context, commandRunner);
            script.run();
            return serve ? script.runDaemon(listenAddress) : ExitCode.SUCCESS;
        } catch (IOException e) {
            throw new EnvironmentException("the demo cannot use its temporary directory", e);
        }
    }
}
