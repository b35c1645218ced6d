package dev.configtranslator.device.session;

import dev.configtranslator.device.api.DeviceEndpoint;
import dev.configtranslator.device.api.DeviceException;
import dev.configtranslator.device.api.DeviceSession;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * Keeps connections open between the write to a device and a later read of it, which saves a TLS handshake and a login.
 * Beyond the connections in use, at most {@code maxIdleCount} are open. Thread-safe.
 */
public final class SessionPool implements AutoCloseable {
    /** Each open connection holds a file descriptor and its TLS buffers. */
    private static final int DEFAULT_MAX_IDLE_COUNT = 512;

    private final DeviceConnector connector;
    private final int maxIdleCount;
    private final Map<DeviceEndpoint, DeviceConnection> idleConnections = new HashMap<>();

    public SessionPool(DeviceConnector connector) {
        this(connector, DEFAULT_MAX_IDLE_COUNT);
    }

    public SessionPool(DeviceConnector connector, int maxIdleCount) {
        this.connector = connector;
        this.maxIdleCount = maxIdleCount;
    }

    /** Returns a new connection, whose first request proves that the device accepts a login and reads its hostname. */
    public PooledConnection openConnection(DeviceEndpoint endpoint) {
        takeIdleConnection(endpoint).ifPresent(DeviceConnection::close);
        return new PooledConnection(connector.openConnection(endpoint), false);
    }

    /** Returns the idle connection to {@code endpoint}, or else a new one. */
    public PooledConnection reuseConnection(DeviceEndpoint endpoint) {
        return takeIdleConnection(endpoint)
                .map(connection -> new PooledConnection(connection, true))
                .orElseGet(() -> openConnection(endpoint));
    }

    private synchronized Optional<DeviceConnection> takeIdleConnection(DeviceEndpoint endpoint) {
        return Optional.ofNullable(idleConnections.remove(endpoint));
    }

    /** A full pool keeps its oldest connections. Devices are read in the order of their writes, so those are reused first. */
    private synchronized boolean offerIdleConnection(DeviceConnection connection) {
        return idleConnections.size() < maxIdleCount
                && idleConnections.putIfAbsent(connection.endpoint(), connection) == null;
    }

    @Override
    public synchronized void close() {
        idleConnections.values().forEach(DeviceConnection::close);
        idleConnections.clear();
    }

    /** A connection in use. Not thread-safe. */
    public final class PooledConnection implements AutoCloseable {
        private DeviceConnection connection;
        private boolean wasIdle;
        private boolean shouldKeepOpen;

        private PooledConnection(DeviceConnection connection, boolean wasIdle) {
            this.connection = connection;
            this.wasIdle = wasIdle;
        }

        public DeviceConnection getConnection() {
            return connection;
        }

        /** Runs {@code read}, which must not write. If the connection became stale while it was idle, repeats it on a new one. */
        public <T> T runRead(Function<DeviceSession, T> read) {
            try {
                return read.apply(connection.session());
            } catch (DeviceException e) {
                if (!wasIdle || !isPossiblyStale(e.getKind())) {
                    throw e;
                }
                wasIdle = false;
                connection.close();
                connection = connector.openConnection(connection.endpoint());
                return read.apply(connection.session());
            }
        }

        /** A connection keeps the password and certificates with which it was opened, and a restart of the device breaks it. */
        private static boolean isPossiblyStale(DeviceException.Kind failureKind) {
            return switch (failureKind) {
                case UNREACHABLE, AUTHENTICATION, TLS, INDETERMINATE -> true;
                case REJECTED, ABSENT, BUSY, SETUP -> false;
            };
        }

        /** Makes {@link #close} return the connection to the pool, unless the pool is full. */
        public void keepOpen() {
            shouldKeepOpen = true;
        }

        @Override
        public void close() {
            if (!shouldKeepOpen || !offerIdleConnection(connection)) {
                connection.close();
            }
        }
    }
}
