package dev.configtranslator.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.configtranslator.cli.option.CommandContext;
import java.io.PrintWriter;
import picocli.CommandLine;

/** The process entry point: runs {@link Cli} on the process environment and standard streams. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        var out = new PrintWriter(System.out, false, UTF_8);
        var err = new PrintWriter(System.err, true, UTF_8);
        int exitCode =
                Cli.run(new CommandContext(System.getenv(), out, err, CommandLine.Help.Ansi.AUTO.enabled()), arguments);
        out.flush();
        System.exit(exitCode);
    }
}
