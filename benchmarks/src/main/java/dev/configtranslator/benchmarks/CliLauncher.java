package dev.configtranslator.benchmarks;

import com.google.common.base.Ascii;
import com.google.common.collect.ObjectArrays;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;

/**
 * Runs the CLI with a fixed environment. A run with unexpected output throws, so that it is not recorded as a valid
 * timing.
 */
record CliLauncher(Path launcherPath, ProcessRunner processRunner) {
    CliLauncher withVariable(String variable, Object value) {
        var environment = new HashMap<>(processRunner.environment());
        environment.put(variable, value.toString());
        return new CliLauncher(launcherPath, new ProcessRunner(environment));
    }

    CliLauncher withHeap(String size) {
        return withVariable("JAVA_OPTS", "-Xmx" + size + " " + System.getenv().getOrDefault("JAVA_OPTS", ""));
    }

    private String[] buildCommand(String... arguments) {
        return ObjectArrays.concat(launcherPath.toString(), arguments);
    }

    void runAndExpect(String expectedOutput, String... arguments) throws IOException, InterruptedException {
        String output = processRunner.run(Path.of("."), buildCommand(arguments));
        if (!output.contains(expectedOutput)) {
            throw new IOException(
                    "expected \"" + expectedOutput + "\", but got: " + Ascii.truncate(output, 2000, "..."));
        }
    }

    void runImmediate(ChangeType changeType, int count) throws IOException, InterruptedException {
        runAndExpect(" " + changeType.formatSummary(count), "immediate");
    }

    DaemonProcess startDaemon(String... flags) throws IOException, InterruptedException {
        int port = GitServer.allocatePort();
        return new DaemonProcess(
                withVariable("LISTEN", port)
                        .processRunner()
                        .createProcessBuilder(Path.of("."), buildCommand(ObjectArrays.concat("server", flags)))
                        .start(),
                port);
    }
}
