package dev.configtranslator.device.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.configtranslator.device.api.CommitResult;
import dev.configtranslator.device.api.ConfigEdit;
import dev.configtranslator.device.api.ConfigQuery;
import dev.configtranslator.device.api.ConfigReply;
import dev.configtranslator.device.api.ConnectionSettings;
import dev.configtranslator.device.api.DeviceDriver;
import dev.configtranslator.device.api.DeviceEndpoint;
import dev.configtranslator.device.api.DeviceException;
import dev.configtranslator.device.api.DeviceInfo;
import dev.configtranslator.device.api.DeviceSession;
import dev.configtranslator.device.api.DriverRegistry;
import dev.configtranslator.device.api.ProbeResult;
import dev.configtranslator.device.api.WireOperation;
import dev.configtranslator.device.platform.PlatformProfile;
import dev.configtranslator.device.platform.PlatformRegistry;
import dev.configtranslator.device.platform.iosxr.IosXrProfile;
import dev.configtranslator.device.secret.CredentialProvider;
import dev.configtranslator.device.secret.DirectorySecretStore;
import dev.configtranslator.device.secret.SecretVersionCache;
import dev.configtranslator.model.manifest.ConnectionProfile;
import dev.configtranslator.model.manifest.PlatformId;
import dev.configtranslator.model.manifest.Protocol;
import dev.configtranslator.model.path.UnresolvedPath;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SessionPoolTest {
    private final List<NumberedSession> sessions = new ArrayList<>();
    private final SessionPool pool = new SessionPool(
            new DeviceConnector(
                    new DriverRegistry(List.of(new NumberingDriver())),
                    new PlatformRegistry(List.of(new IosXrProfile())),
                    new CredentialProvider(new DirectorySecretStore(null), "user", "password"),
                    new SecretVersionCache(),
                    Duration.ofSeconds(1),
                    Duration.ofMillis(1)),
            2);

    /** The failure of every session that is opened later. */
    private Optional<DeviceException.Kind> nextFailure = Optional.empty();

    private static DeviceEndpoint createEndpoint(String host) {
        return new DeviceEndpoint(host, "", ConnectionProfile.DEFAULT, "", PlatformId.DEFAULT);
    }

    private void openIdleConnection(String host) {
        try (SessionPool.PooledConnection connection = pool.openConnection(createEndpoint(host))) {
            connection.keepOpen();
        }
    }

    private String readSessionIndex(String host) {
        try (SessionPool.PooledConnection connection = pool.reuseConnection(createEndpoint(host))) {
            return connection.runRead(DeviceSession::getConfigRevision).orElseThrow();
        }
    }

    @Test
    void reusesOnlyConnectionThatWasKeptOpen() {
        openIdleConnection("a");

        assertThat(List.of(readSessionIndex("a"), readSessionIndex("a"))).containsExactly("0", "1");
        assertThat(sessions).allMatch(session -> session.closed);
    }

    @Test
    void closesConnectionsBeyondIdleLimitAndAllOnClose() {
        List.of("a", "b", "c").forEach(this::openIdleConnection);
        assertThat(sessions).extracting(session -> session.closed).containsExactly(false, false, true);

        pool.close();

        assertThat(sessions).allMatch(session -> session.closed);
    }

    @Test
    void replacesIdleConnectionWhenNewOneIsRequested() {
        openIdleConnection("a");
        openIdleConnection("a");

        assertThat(sessions.getFirst().closed).isTrue();
        assertThat(readSessionIndex("a")).isEqualTo("1");
    }

    @ParameterizedTest
    @CsvSource({"UNREACHABLE", "AUTHENTICATION", "TLS", "INDETERMINATE"})
    void reopensConnectionThatBecameStaleWhileIdle(DeviceException.Kind kind) {
        nextFailure = Optional.of(kind);
        openIdleConnection("a");
        nextFailure = Optional.empty();

        assertThat(readSessionIndex("a")).isEqualTo("1");
        assertThat(sessions).allMatch(session -> session.closed);
    }

    @ParameterizedTest
    @CsvSource({"UNREACHABLE, true, 2", "UNREACHABLE, false, 1", "AUTHENTICATION, false, 1", "BUSY, true, 1"})
    void reopensAtMostOnceAndOnlyStaleIdleConnection(DeviceException.Kind kind, boolean wasIdle, int sessionCount) {
        nextFailure = Optional.of(kind);
        if (wasIdle) {
            openIdleConnection("a");
        }

        assertThatThrownBy(() -> readSessionIndex("a")).isInstanceOf(DeviceException.class);
        assertThat(sessions).hasSize(sessionCount).allMatch(session -> session.closed);
    }

    private final class NumberingDriver implements DeviceDriver {
        @Override
        public Protocol getProtocol() {
            return Protocol.GNMI;
        }

        @Override
        public DeviceSession openSession(
                DeviceEndpoint endpoint, PlatformProfile platform, ConnectionSettings settings) {
            sessions.add(new NumberedSession(sessions.size(), nextFailure));
            return sessions.getLast();
        }

        @Override
        public List<WireOperation> formatEdit(ConfigEdit edit, DeviceInfo device, PlatformProfile platform) {
            throw new UnsupportedOperationException();
        }
    }

    /** Reports its index as the configuration revision. */
    private static final class NumberedSession implements DeviceSession {
        private final int index;
        private final Optional<DeviceException.Kind> failure;
        private boolean closed;

        NumberedSession(int index, Optional<DeviceException.Kind> failure) {
            this.index = index;
            this.failure = failure;
        }

        @Override
        public Optional<String> getConfigRevision() {
            if (failure.isPresent()) {
                throw new DeviceException(failure.get(), "injected failure");
            }
            return Optional.of(Integer.toString(index));
        }

        @Override
        public DeviceInfo getDeviceInfo() {
            throw new UnsupportedOperationException();
        }

        @Override
        public ConfigReply getConfig(ConfigQuery query) {
            throw new UnsupportedOperationException();
        }

        @Override
        public Map<UnresolvedPath, String> getState(Set<UnresolvedPath> paths) {
            throw new UnsupportedOperationException();
        }

        @Override
        public CommitResult commitEdit(ConfigEdit edit) {
            throw new UnsupportedOperationException();
        }

        @Override
        public ProbeResult probeDevice() {
            throw new UnsupportedOperationException();
        }

        @Override
        public void close() {
            closed = true;
        }
    }
}
