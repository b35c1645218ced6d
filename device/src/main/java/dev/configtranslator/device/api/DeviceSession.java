package dev.configtranslator.device.api;

import dev.configtranslator.model.path.UnresolvedPath;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * One connection to one device. Not thread-safe. A read that fails throws {@link DeviceException}, and is never
 * reported as absent data.
 */
public interface DeviceSession extends AutoCloseable {
    /** Connects if necessary. Later calls send no request. */
    DeviceInfo getDeviceInfo();

    /** Returns a value that changes with every commit on the device, if the device exposes one. */
    Optional<String> getConfigRevision();

    /** Reads the configuration below the paths of {@code query}. A path that the device lacks contributes nothing. */
    ConfigReply getConfig(ConfigQuery query);

    /**
     * Reads state leaves. {@code paths} is not empty, and its elements differ only in their key values. If the device
     * lacks one of them, the result has that leaf of every list entry, so it is empty only if no entry has the leaf.
     */
    Map<UnresolvedPath, String> getState(Set<UnresolvedPath> paths);

    /** Applies all of {@code edit} or none of it. Reports every failure in the result. */
    CommitResult commitEdit(ConfigEdit edit);

    /** Runs the read-only checks of the connection and the protocol. Reports every failure in the result. */
    ProbeResult probeDevice();

    @Override
    void close();
}
