package dev.configtranslator.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.configtranslator.cli.option.CommandContext;
import dev.configtranslator.fixtures.CommandResult;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.HashMap;
import java.util.Map;

/** Runs the CLI in the JVM of the test, with {@link #environment} as its only variables. */
final class CliRunner {
    final Map<String, String> environment = new HashMap<>();

    CommandResult run(String... arguments) {
        var stdout = new StringWriter();
        var stderr = new StringWriter();
        int exitCode = Cli.run(
                new CommandContext(Map.copyOf(environment), new PrintWriter(stdout), new PrintWriter(stderr), false),
                arguments);
        return new CommandResult(exitCode, stdout.toString(), stderr.toString());
    }

    /** Runs the CLI with {@code arguments}, and asserts that it exits with code 0. */
    CommandResult runSuccessfully(String... arguments) {
        CommandResult result = run(arguments);
        assertThat(result.exitCode()).as(result.toString()).isZero();
        return result;
    }

    /**
     * Asserts that the command exited with {@code expectedExitCode} and printed exactly one error line, which contains
     * all {@code expectedFragments}.
     */
    static void assertFails(CommandResult result, int expectedExitCode, String... expectedFragments) {
        assertThat(result.stderr().lines())
                .as(result.toString())
                .singleElement()
                .asString()
                .startsWith("error: ")
                .contains(expectedFragments);
        assertThat(result.exitCode()).as(result.toString()).isEqualTo(expectedExitCode);
    }
}
