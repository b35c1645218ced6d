package dev.configtranslator.git.transport;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import org.eclipse.jgit.transport.URIish;
import org.eclipse.jgit.transport.sshd.JGitKeyCache;
import org.eclipse.jgit.transport.sshd.KeyPasswordProvider;
import org.eclipse.jgit.transport.sshd.SshdSessionFactory;
import org.eclipse.jgit.transport.sshd.SshdSessionFactoryBuilder;
import org.eclipse.jgit.util.FS;

/**
 * Creates SSH sessions with public key authentication. An unknown host key is rejected, because the process is
 * non-interactive.
 */
final class GitSshSessionFactory {
    private GitSshSessionFactory() {}

    static SshdSessionFactory of(TransportSettings settings) {
        File homeDirectory = FS.DETECTED.userHome();
        var builder = new SshdSessionFactoryBuilder()
                .setHomeDirectory(homeDirectory)
                .setSshDirectory(new File(homeDirectory, ".ssh"))
                .setPreferredAuthentications("publickey")
                .setProxyDataFactory(_ -> null)
                .setKeyPasswordProvider(_ -> new FixedPassphraseProvider(settings.sshPassphrase()));
        Path key = settings.sshKey();
        Path knownHosts = settings.knownHosts();
        if (key != null) {
            builder.setDefaultIdentities(_ -> List.of(key));
        }
        if (knownHosts != null) {
            // ~/.ssh/config could otherwise disable host key checking or specify other known_hosts files.
            builder.setDefaultKnownHostsFiles(_ -> List.of(knownHosts)).setConfigStoreFactory((_, _, _) -> null);
        }
        return builder.build(new JGitKeyCache());
    }

    private static final class FixedPassphraseProvider implements KeyPasswordProvider {
        private final String passphrase;

        FixedPassphraseProvider(String passphrase) {
            this.passphrase = passphrase;
        }

        @Override
        public char[] getPassphrase(URIish key, int attempt) {
            return passphrase.toCharArray();
        }

        @Override
        public void setAttempts(int attempts) {}

        @Override
        public boolean keyLoaded(URIish key, int attempt, Exception error) {
            return false;
        }
    }
}
