package dev.configtranslator.reconciler.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.configtranslator.model.manifest.ConfigKey;
import dev.configtranslator.model.manifest.ConfigVersion;
import dev.configtranslator.model.manifest.DeviceId;
import dev.configtranslator.reconciler.inventory.DeviceConfigsCommit;
import dev.configtranslator.reconciler.inventory.FleetSnapshot;
import dev.configtranslator.reconciler.inventory.InMemoryDeviceConfigsBranch;
import dev.configtranslator.reconciler.inventory.InMemoryFleetRepository;
import dev.configtranslator.reconciler.inventory.ManagedDevice;
import dev.configtranslator.reconciler.plan.ConfigStatus;
import dev.configtranslator.reconciler.plan.SyncStatus;
import dev.configtranslator.reconciler.state.DeviceRecord;
import dev.configtranslator.reconciler.state.DeviceStatus;
import dev.configtranslator.reconciler.state.LazyValue;
import dev.configtranslator.reconciler.state.OwnershipRecord;
import dev.configtranslator.reconciler.state.StatusOperation;
import dev.configtranslator.reconciler.state.StatusWriter;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The history of the device-configs branch decides whether a removal is blocked, and whether it orphans a Config. */
class RemovalHistoryTest {
    private static final int CONFIG_COUNT = 6;
    private static final DeviceId DEVICE_ID = new DeviceId("r");

    private final InMemoryFleetRepository repository = new InMemoryFleetRepository(InstantSource.fixed(Instant.EPOCH));
    private final InMemoryDeviceConfigsBranch branch = repository.branch();

    private static String getConfigPath(int index) {
        return "configurations/z/service/r/c" + index + ".yaml";
    }

    private ConfigVersion writeConfig(int index, String deletionPolicy) {
        return branch.writeFile(getConfigPath(index), """
                apiVersion: config.sdcio.dev/v1alpha1
                kind: Config
                metadata: {name: c%d}
                spec: {priority: 10, lifecycle: {deletionPolicy: %s}, config: [{path: /a, value: b}]}
                """.formatted(index, deletionPolicy));
    }

    @BeforeEach
    void recordAllConfigsAsApplied() {
        branch.writeFile("configurations/z/infra/r/dr.yaml", """
                apiVersion: inv.sdcio.dev/v1alpha1
                kind: DiscoveryRule
                metadata: {name: dr}
                spec: {addresses: [{address: 192.0.2.1}]}
                """);
        var versions = new TreeMap<ConfigKey, ConfigVersion>();
        IntStream.range(0, CONFIG_COUNT)
                .forEach(index ->
                        versions.put(ConfigKey.ofManifestPath(getConfigPath(index)), writeConfig(index, "delete")));
        DeviceConfigsCommit commit = branch.commitTranslation();
        FleetSnapshot fleet = repository.readFleet();
        ManagedDevice device = fleet.getDevice("r");
        DeviceRecord record = device.getRecordOrInitial()
                .withOwnership(new OwnershipRecord(LazyValue.of(versions), Map.of(), Map.of(), Set.of(), Set.of()))
                .withStatus(new DeviceStatus(
                        SyncStatus.APPLIED, null, commit.getId(), device.computeFingerprint(commit), Map.of()));
        fleet.openStatusWriter()
                .compareAndSetRecord(
                        new StatusWriter.RecordUpdate(DEVICE_ID, record, record, "applied"), StatusOperation.UPDATE);
    }

    private Map<DeviceId, Map<ConfigKey, ConfigStatus>> findBlockedRemovals() {
        return new RemovalGuard(repository.readFleet())
                .findBlockedRemovals(ReconcilePolicy.ofBatchSize(ReconcilePolicy.DEFAULT_BATCH_SIZE));
    }

    @Test
    void blocksMassRemovalByManualEdit() {
        IntStream.range(0, CONFIG_COUNT).forEach(index -> branch.deleteFile(getConfigPath(index)));
        branch.commitManualEdit();
        branch.commitTranslation();

        assertThat(findBlockedRemovals().get(DEVICE_ID).values())
                .hasSize(CONFIG_COUNT)
                .allMatch(status -> status.syncStatus() == SyncStatus.BLOCKED);
    }

    @Test
    void allowsMassRemovalByTranslator() {
        IntStream.range(0, CONFIG_COUNT).forEach(index -> branch.deleteFile(getConfigPath(index)));
        branch.commitTranslation();
        branch.commitManualEdit();

        assertThat(findBlockedRemovals()).isEmpty();
    }

    @Test
    void orphansOnlyConfigWhoseLastVersionHadOrphanPolicy() {
        writeConfig(0, "orphan");
        branch.commitTranslation();
        branch.deleteFile(getConfigPath(0));
        branch.deleteFile(getConfigPath(1));
        branch.commitTranslation();
        FleetSnapshot fleet = repository.readFleet();

        assertThat(OrphanPolicyResolver.findOrphanKeys(fleet, fleet.getDevice("r")))
                .containsExactly(new ConfigKey("service/c0"));
    }
}
