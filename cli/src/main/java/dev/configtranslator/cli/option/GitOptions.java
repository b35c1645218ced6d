package dev.configtranslator.cli.option;

import com.google.common.base.Ascii;
import dev.configtranslator.git.repository.GitConnectionSettings;
import dev.configtranslator.git.repository.ProxySettings;
import dev.configtranslator.git.repository.Remote;
import dev.configtranslator.model.error.SettingException;
import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/**
 * The connection options for Git servers. A variable with the prefix {@code IN_} or {@code OUT_} applies only to that
 * repository.
 */
public final class GitOptions {
    @Option(
            names = "--git-username",
            paramLabel = "NAME",
            description = "For HTTP; set the password or token in GIT_PASSWORD. [$GIT_USERNAME]")
    String username = "";

    @Option(
            names = "--git-ca-file",
            paramLabel = "FILE",
            description = "The certificates to trust for HTTPS. [$GIT_CA_FILE]")
    String caFile = "";

    @Option(
            names = "--git-ssh-key-file",
            paramLabel = "FILE",
            description = "Default: the standard key files in ~/.ssh. [$GIT_SSH_KEY_FILE]")
    String sshKeyFile = "";

    @Option(
            names = "--git-known-hosts-file",
            paramLabel = "FILE",
            description = "Default: ~/.ssh/known_hosts. [$GIT_KNOWN_HOSTS_FILE]")
    String knownHostsFile = "";

    @Option(
            names = "--git-timeout",
            paramLabel = "TIME",
            converter = DurationConverter.class,
            description = "For each fetch or push. Default: 5m. [$GIT_TIMEOUT]")
    Duration timeout = GitConnectionSettings.DEFAULT_TIMEOUT;

    /** Returns the remote at {@code location}. {@code variablePrefix} is {@code IN} or {@code OUT}. */
    Remote createRemote(String variablePrefix, @Nullable String location, CommandContext context) {
        String settingName = variablePrefix + "_REPO_PATH";
        if (location == null || location.isBlank()) {
            throw new SettingException(
                    "%s is not set; set it to the %s repository's URL or path, or pass --%s-repo-path"
                            .formatted(
                                    settingName,
                                    variablePrefix.equals("IN") ? "services" : "device-configs",
                                    Ascii.toLowerCase(variablePrefix)));
        }
        return Remote.of(settingName, location, createConnectionSettings(variablePrefix, context));
    }

    GitConnectionSettings createConnectionSettings(String variablePrefix, CommandContext context) {
        BinaryOperator<String> resolveText =
                (name, sharedValue) -> getFirstNonEmpty(context.getVariable(variablePrefix + "_" + name), sharedValue);
        UnaryOperator<String> resolveSecret =
                name -> getFirstNonEmpty(context.readSecret(variablePrefix + "_" + name), context.readSecret(name));
        BiFunction<String, String, @Nullable Path> resolveFile =
                (name, sharedValue) -> toReadablePath(name, resolveText.apply(name, sharedValue));
        return new GitConnectionSettings(
                resolveText.apply("GIT_USERNAME", username),
                resolveSecret.apply("GIT_PASSWORD"),
                resolveFile.apply("GIT_CA_FILE", getFirstNonEmpty(caFile, context.getVariable("GIT_SSL_CAINFO"))),
                resolveFile.apply("GIT_SSH_KEY_FILE", sshKeyFile),
                resolveSecret.apply("GIT_SSH_PASSPHRASE"),
                resolveFile.apply("GIT_KNOWN_HOSTS_FILE", knownHostsFile),
                new ProxySettings(context.environment()),
                timeout);
    }

    private static String getFirstNonEmpty(String preferred, String fallback) {
        return preferred.isEmpty() ? fallback : preferred;
    }

    /**
     * Returns {@code path} as an absolute path, or null if it is empty. The error for an unreadable file omits the
     * value, because it may be the private key itself instead of its path.
     */
    private static @Nullable Path toReadablePath(String settingName, String path) {
        if (!path.isEmpty() && !new File(path).canRead()) {
            throw new SettingException(settingName + " must be the path of a readable file");
        }
        return path.isEmpty() ? null : Path.of(path).toAbsolutePath();
    }
}
