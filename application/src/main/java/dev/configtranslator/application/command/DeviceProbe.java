package dev.configtranslator.application.command;

import com.google.common.collect.Sets;
import dev.configtranslator.device.api.DeviceException;
import dev.configtranslator.device.api.DeviceException.Kind;
import dev.configtranslator.device.api.ProbeCheck;
import dev.configtranslator.device.api.ProbeResult;
import dev.configtranslator.device.session.DeviceConnection;
import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.reconciler.inventory.FleetRepository;
import dev.configtranslator.reconciler.pipeline.ReconcileSettings;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Runs the read-only checks that a device must pass before it can be reconciled. */
public record DeviceProbe(FleetRepository repository, ReconcileSettings settings) {

    public List<ProbeCheck> probeDevice(String deviceName) {
        return DeviceReader.withDevice(repository, settings, deviceName, DeviceProbe::runChecks);
    }

    private static List<ProbeCheck> runChecks(DeviceReader reader) {
        ProbeResult result = reader.getConnection().session().probeDevice();
        var checks = new ArrayList<>(result.checks());
        result.moduleRevisions().ifPresent(deviceRevisions -> {
            checks.add(ProbeCheck.of("hostname", () -> checkHostName(reader.getConnection())));
            checks.add(ProbeCheck.of("models", () -> checkYangModules(reader, deviceRevisions)));
        });
        return checks;
    }

    private static String checkHostName(DeviceConnection connection) {
        connection.verifyHostName();
        return connection
                .session()
                .getDeviceInfo()
                .hostName()
                .orElse("not reported, so an incorrect address cannot be detected");
    }

    private static String checkYangModules(DeviceReader reader, Map<String, String> deviceRevisions) {
        Set<String> requiredModules = reader.getConfigs().desiredConfigs().values().stream()
                .flatMap(config -> config.valuesByPath().keySet().stream())
                .map(path -> path.getNode().module())
                .collect(Collectors.toCollection(TreeSet::new));
        if (!deviceRevisions.keySet().containsAll(requiredModules)) {
            throw new DeviceException(
                    Kind.SETUP,
                    "the device does not support the YANG modules "
                            + MessageFormatter.formatTruncatedList(
                                    Sets.difference(requiredModules, deviceRevisions.keySet()))
                            + ", which its Configs use; write the Configs for the schema of its software release");
        }
        Map<String, String> schemaRevisions = reader.getSchema().revisions();
        List<String> mismatchedModules = requiredModules.stream()
                .filter(module -> !schemaRevisions.getOrDefault(module, "").isEmpty()
                        && !Objects.equals(schemaRevisions.get(module), deviceRevisions.get(module)))
                .toList();
        return "the device supports " + deviceRevisions.size() + " YANG modules, including all "
                + requiredModules.size()
                + " that its Configs use"
                + (mismatchedModules.isEmpty()
                        ? ""
                        : "; its revision of " + MessageFormatter.formatTruncatedList(mismatchedModules)
                                + " differs from the loaded schema; consider using the schema of its software release");
    }
}
