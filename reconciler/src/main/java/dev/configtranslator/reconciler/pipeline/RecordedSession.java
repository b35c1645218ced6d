package dev.configtranslator.reconciler.pipeline;

import dev.configtranslator.device.api.CommitResult;
import dev.configtranslator.device.api.ConfigEdit;
import dev.configtranslator.device.api.ConfigQuery;
import dev.configtranslator.device.api.ConfigReply;
import dev.configtranslator.device.api.DeviceEndpoint;
import dev.configtranslator.device.api.DeviceInfo;
import dev.configtranslator.device.api.DeviceSession;
import dev.configtranslator.device.api.EditFormatter;
import dev.configtranslator.device.api.ProbeResult;
import dev.configtranslator.device.api.RunningConfig;
import dev.configtranslator.device.secret.SecretResolver;
import dev.configtranslator.device.session.DeviceConnection;
import dev.configtranslator.device.session.DeviceConnector;
import dev.configtranslator.model.path.UnresolvedPath;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Answers as a device that has the hostname of {@code endpoint} and exactly the configuration that its record says was
 * applied.
 */
record RecordedSession(DeviceEndpoint endpoint) implements DeviceSession {

    static DeviceConnection openConnection(DeviceConnector connector, DeviceEndpoint endpoint) {
        EditFormatter formatter = connector.createOfflineFormatter(endpoint);
        return new DeviceConnection(
                endpoint,
                formatter.driver(),
                formatter.platform(),
                new RecordedSession(endpoint),
                new SecretResolver(connector.credentials(), connector.secretVersions()));
    }

    @Override
    public DeviceInfo getDeviceInfo() {
        return new DeviceInfo(
                Optional.of(endpoint.hostName()).filter(hostName -> !hostName.isEmpty()), endpoint.profile());
    }

    @Override
    public Optional<String> getConfigRevision() {
        return Optional.empty();
    }

    @Override
    public ConfigReply getConfig(ConfigQuery query) {
        return new ConfigReply(
                query.baseline()
                        .orElseGet(() -> new RunningConfig(
                                new LinkedHashMap<>(query.writtenValues().getFirst()), Set.of())),
                false);
    }

    @Override
    public Map<UnresolvedPath, String> getState(Set<UnresolvedPath> paths) {
        throw new UnsupportedOperationException("a device record has no operational state");
    }

    @Override
    public CommitResult commitEdit(ConfigEdit edit) {
        throw new UnsupportedOperationException("an offline plan commits no edit");
    }

    @Override
    public ProbeResult probeDevice() {
        throw new UnsupportedOperationException("an offline plan has no connection to probe");
    }

    @Override
    public void close() {}
}
