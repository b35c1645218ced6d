package dev.configtranslator.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Runs processes without the user's Git configuration, and throws if one exits with a nonzero code. */
record ProcessRunner(Map<String, String> environment) {
    static final ProcessRunner DEFAULT = new ProcessRunner(Map.of());

    ProcessBuilder createProcessBuilder(Path directory, String... command) {
        var builder = new ProcessBuilder(command).directory(directory.toFile()).redirectErrorStream(true);
        builder.environment()
                .putAll(Map.of(
                        "GIT_CONFIG_GLOBAL",
                        "/dev/null",
                        "GIT_CONFIG_NOSYSTEM",
                        "1",
                        "GIT_AUTHOR_NAME",
                        "Operator",
                        "GIT_AUTHOR_EMAIL",
                        "operator@example.com",
                        "GIT_COMMITTER_NAME",
                        "Operator",
                        "GIT_COMMITTER_EMAIL",
                        "operator@example.com",
                        // Background garbage collection would compete for a core with the next measurement.
                        "GIT_CONFIG_COUNT",
                        "1",
                        "GIT_CONFIG_KEY_0",
                        "gc.auto",
                        "GIT_CONFIG_VALUE_0",
                        "0"));
        builder.environment().putAll(environment);
        return builder;
    }

    String run(Path directory, String... command) throws IOException, InterruptedException {
        Process process = createProcessBuilder(directory, command).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.waitFor() != 0) {
            throw new IOException(String.join(" ", command) + " failed: " + output);
        }
        return output;
    }

    static void commitAndPush(Path clone) throws IOException, InterruptedException {
        DEFAULT.run(clone, "git", "add", "-A");
        DEFAULT.run(clone, "git", "commit", "-qm", "Change");
        DEFAULT.run(clone, "git", "push", "-q", "origin", "main");
    }

    static void writeFile(Path file, String text) throws IOException {
        Files.createDirectories(requireNonNull(file.getParent()));
        Files.writeString(file, text);
    }

    /** Commits {@code files} to the main branch of a bare repository. A file whose text is empty is deleted. */
    static void commitFiles(Path repository, String message, Stream<Map.Entry<String, String>> files)
            throws IOException, InterruptedException {
        boolean isFirstCommit = DEFAULT.run(repository, "git", "branch").isEmpty();
        Process process = DEFAULT.createProcessBuilder(repository, "git", "fast-import", "--quiet", "--date-format=now")
                .redirectOutput(ProcessBuilder.Redirect.INHERIT)
                .start();
        try (var writer = new PrintWriter(process.outputWriter(UTF_8))) {
            writer.print("commit refs/heads/main\ncommitter Operator <operator@example.com> now\n"
                    + formatDataCommand(message) + (isFirstCommit ? "" : "from refs/heads/main^0\n"));
            files.forEachOrdered(file -> writer.print(
                    file.getValue().isEmpty()
                            ? "D " + file.getKey() + "\n"
                            : "M 644 inline " + file.getKey() + "\n" + formatDataCommand(file.getValue())));
        }
        if (process.waitFor() != 0) {
            throw new IOException("git fast-import failed");
        }
    }

    private static String formatDataCommand(String text) {
        return "data " + text.getBytes(UTF_8).length + "\n" + text + "\n";
    }

    /**
     * Returns the CPU time of the terminated children of {@code pid}, in seconds. Linux reports it in hundredths of a
     * second.
     */
    static double getChildCpuSeconds(long pid) throws IOException {
        List<String> fields = Splitter.on(' ').splitToList(Files.readString(Path.of("/proc/" + pid + "/stat")));
        return (Long.parseLong(fields.get(15)) + Long.parseLong(fields.get(16))) / 100.0;
    }
}
