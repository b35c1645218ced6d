package dev.configtranslator.git.transport;

import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The credentials, trust anchors, proxies and timeout with which a {@link TransportExecutor} connects. */
public interface TransportSettings {
    String username();

    String password();

    @Nullable
    Path caFile();

    @Nullable
    Path sshKey();

    String sshPassphrase();

    @Nullable
    Path knownHosts();

    Duration timeout();

    /** Returns the HTTP or SOCKS proxy for a URL, or empty for a direct connection. */
    Optional<URI> findProxy(String scheme, String host, int port);

    /**
     * Masks the password in {@code text}, or the username if there is no password, because a server may echo it in a
     * response.
     */
    default String maskCredentials(String text) {
        String secret = password().isEmpty() ? username() : password();
        return secret.isEmpty() ? text : text.replace(secret, "***");
    }
}
