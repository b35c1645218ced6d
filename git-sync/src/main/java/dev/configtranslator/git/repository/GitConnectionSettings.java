package dev.configtranslator.git.repository;

import dev.configtranslator.git.transport.TransportSettings;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The connection settings and credentials for one repository. {@link #toString} omits all values.
 *
 * @param caFile certificates to trust instead of the JVM's
 * @param sshKey null for the default keys in ~/.ssh
 * @param knownHosts null for the default known_hosts file
 * @param timeout the maximum duration of one fetch or push
 */
public record GitConnectionSettings(
        String username,
        String password,
        @Nullable Path caFile,
        @Nullable Path sshKey,
        String sshPassphrase,
        @Nullable Path knownHosts,
        ProxySettings proxies,
        Duration timeout)
        implements TransportSettings {
    public static final Duration DEFAULT_TIMEOUT = Duration.ofMinutes(5);
    public static final GitConnectionSettings NONE =
            new GitConnectionSettings("", "", null, null, "", null, new ProxySettings(Map.of()), DEFAULT_TIMEOUT);

    public GitConnectionSettings withCredentials(String newUsername, String newPassword) {
        return new GitConnectionSettings(
                newUsername, newPassword, caFile, sshKey, sshPassphrase, knownHosts, proxies, timeout);
    }

    @Override
    public Optional<URI> findProxy(String scheme, String host, int port) {
        return proxies.findProxy(scheme, host, port);
    }

    @Override
    public String toString() {
        return "GitConnectionSettings";
    }
}
