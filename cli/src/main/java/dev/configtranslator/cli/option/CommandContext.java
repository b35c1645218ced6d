package dev.configtranslator.cli.option;

import com.google.common.base.CharMatcher;
import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.model.error.SettingException;
import dev.configtranslator.model.progress.ProgressListener;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/**
 * The environment variables and output streams of a command. Results are written to {@code out}, logs and errors to
 * {@code err}.
 */
public record CommandContext(Map<String, String> environment, PrintWriter out, PrintWriter err, boolean colorEnabled) {
    /** Returns a progress bar if {@code colorEnabled} indicates a terminal, and a no-op listener otherwise. */
    public ProgressListener createProgressListener() {
        return colorEnabled ? new TerminalProgressBar(err) : ProgressListener.NONE;
    }

    /** Returns the value of the environment variable {@code name}, or an empty string if it is not set. */
    public String getVariable(String name) {
        return environment.getOrDefault(name, "");
    }

    /**
     * Returns the content of the file that the variable {@code <name>_FILE} refers to or, if that is not set, the value
     * of the variable {@code name}, without trailing line breaks.
     */
    public String readSecret(String name) {
        String secretFile = getVariable(name + "_FILE");
        try {
            // A variable that was populated from a file can also end with a line break.
            return CharMatcher.anyOf("\r\n")
                    .trimTrailingFrom(secretFile.isEmpty() ? getVariable(name) : Files.readString(Path.of(secretFile)));

        } catch (IOException e) {
            throw new SettingException(name + "_FILE: cannot read the file: " + MessageFormatter.describeRootCause(e));
        }
    }

    @Override
    public String toString() {
        return "CommandContext";
    }
}
