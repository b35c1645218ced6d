package dev.configtranslator.application.command;

import com.google.common.base.Suppliers;
import dev.configtranslator.device.api.DeviceException;
import dev.configtranslator.device.api.RunningConfig;
import dev.configtranslator.device.session.DeviceConnection;
import dev.configtranslator.model.data.DataPath;
import dev.configtranslator.model.error.InputException;
import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.model.error.SettingException;
import dev.configtranslator.model.path.UnresolvedPath;
import dev.configtranslator.model.yang.Schema;
import dev.configtranslator.model.yang.SchemaNode;
import dev.configtranslator.reconciler.inventory.DeviceConfigLoader;
import dev.configtranslator.reconciler.inventory.DeviceConfigs;
import dev.configtranslator.reconciler.inventory.FleetRepository;
import dev.configtranslator.reconciler.inventory.FleetSnapshot;
import dev.configtranslator.reconciler.inventory.ManagedDevice;
import dev.configtranslator.reconciler.pipeline.ReadRunningConfig;
import dev.configtranslator.reconciler.pipeline.ReconcileSettings;
import dev.configtranslator.reconciler.plan.OwnershipState;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/** Reads one device for a command that sends no transaction. The schema and the Configs are loaded on first use. */
public final class DeviceReader implements AutoCloseable {
    private final FleetSnapshot fleet;
    private final ManagedDevice device;
    private final DeviceConnection connection;
    private final Supplier<Schema> schema;
    private final Supplier<DeviceConfigs> configs;

    DeviceReader(FleetSnapshot fleet, ManagedDevice device, ReconcileSettings settings) {
        if (device.error() != null) {
            throw new DeviceException(DeviceException.Kind.SETUP, device.error());
        }
        this.fleet = fleet;
        this.device = device;
        connection = settings.connector().openConnection(device.getIdentity().endpoint());
        schema = Suppliers.memoize(
                () -> settings.schemaResolver().getSchema(device.getIdentity().schemaSpecs()));
        configs = Suppliers.memoize(() -> {
            var loader = new DeviceConfigLoader(
                    fleet.configLoader(), schema.get(), connection.secretResolver()::resolveVersion);
            return settings.execution().runCpuBound(() -> DeviceConfigs.loadAll(loader, device, fleet.tip()));
        });
    }

    /**
     * Calls {@code operation} with a reader for {@code deviceName}. Throws {@link InputException} if the device fails.
     */
    public static <T> T withDevice(
            FleetRepository repository,
            ReconcileSettings settings,
            String deviceName,
            Function<DeviceReader, T> operation) {
        return repository.withFleetSnapshot(fleet -> {
            try (var reader = new DeviceReader(fleet, fleet.getDevice(deviceName), settings)) {
                return operation.apply(reader);
            } catch (DeviceException e) {
                throw new InputException(deviceName + ": " + e.getMessage());
            }
        });
    }

    public FleetSnapshot getFleet() {
        return fleet;
    }

    DeviceConnection getConnection() {
        return connection;
    }

    Schema getSchema() {
        return schema.get();
    }

    DeviceConfigs getConfigs() {
        return configs.get();
    }

    public OwnershipState loadOwnershipState() {
        return getConfigs().loadOwnershipState(device.getOwnership());
    }

    /** Reads {@code paths} or, if there are none, every top-level node with owned or desired configuration. */
    public RunningConfig readRunningConfig(List<DataPath> paths) {
        return createRead(paths).run().orElseThrow();
    }

    /** As {@link #readRunningConfig}, until two reads are equal. */
    RunningConfig readConfirmedRunningConfig(List<DataPath> paths) {
        ReadRunningConfig read = createRead(paths);
        return read.run().flatMap(read::confirmRead).orElseThrow();
    }

    /** Verifies the hostname, and reads all owned or desired configuration until two reads are equal. */
    RunningConfig readVerifiedRunningConfig() {
        return createRead(List.of()).runVerified().orElseThrow();
    }

    private ReadRunningConfig createRead(List<DataPath> paths) {
        OwnershipState ownership = loadOwnershipState();
        return new ReadRunningConfig(
                connection,
                paths.isEmpty()
                        ? getConfigs().createQuery(ownership)
                        : getConfigs().createQuery(ownership, paths),
                Optional.empty());
    }

    /**
     * Returns the top-level configuration nodes of the schema that match the first step of {@code path}.
     *
     * @throws SettingException if no node matches
     */
    public List<DataPath> getTopLevelPaths(UnresolvedPath path) {
        String name = path.steps().isEmpty() ? "/" : path.steps().getFirst().name();
        List<DataPath> topLevelPaths =
                getSchema().root().getChildrenNamed(name.substring(name.indexOf(':') + 1)).stream()
                        .filter(node -> (!name.contains(":") || node.toString().equals(name))
                                && !node.hasTrait(SchemaNode.Trait.STATE))
                        .map(DataPath.createRoot(getSchema())::resolveChild)
                        .toList();
        if (topLevelPaths.isEmpty()) {
            throw new SettingException(
                    "the schema has no top-level configuration node named " + MessageFormatter.quoteText(name)
                            + MessageFormatter.formatSuggestion(
                                    name, getSchema().root().children().keySet()));
        }
        return topLevelPaths;
    }

    @Override
    public void close() {
        connection.close();
    }
}
