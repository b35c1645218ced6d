package dev.configtranslator.reconciler.plan;

import static dev.configtranslator.reconciler.plan.ConfigBuilder.parsePath;
import static dev.configtranslator.reconciler.plan.ConfigBuilder.parseValues;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Maps;
import dev.configtranslator.device.api.ConfigEdit;
import dev.configtranslator.device.api.RunningConfig;
import dev.configtranslator.device.platform.iosxr.IosXrProfile;
import dev.configtranslator.model.data.DataPath;
import dev.configtranslator.model.error.ReasonCode;
import dev.configtranslator.model.manifest.ConfigKey;
import dev.configtranslator.model.manifest.TransactionId;
import dev.configtranslator.model.yang.LeafValue;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** One device and its ownership state, both as values. See {@link ConfigBuilder} for the notation of values. */
final class PlannerFixture {
    private OwnershipState ownership = new OwnershipState(Map.of(), Map.of(), Map.of(), Set.of());
    private RunningConfig running;

    PlannerFixture(String... unmanagedValues) {
        running = new RunningConfig(parseValues(unmanagedValues), Set.of());
    }

    /** Plans the transaction after which {@code configs} are the device's only Configs. */
    Plan computePlan(ConfigBuilder... configs) {
        return computePlan(Set.of(), false, configs);
    }

    Plan computePlan(Set<ConfigKey> frozenKeys, boolean overwrite, ConfigBuilder... configs) {
        var desiredState = new DesiredState(
                Maps.uniqueIndex(Stream.of(configs).map(ConfigBuilder::build).toList(), BoundConfig::key),
                frozenKeys,
                Set.of(),
                Set.of(),
                true,
                Set.of(),
                overwrite);
        return Planner.computePlan(desiredState, ownership, running, new IosXrProfile());
    }

    /** Plans, applies the edit, and records the resulting ownership. */
    Plan reconcileConfigs(ConfigBuilder... configs) {
        Plan plan = computePlan(configs);
        running = running.withEdit(plan.edit());
        ownership = new OwnershipState(
                plan.effectiveConfigs(),
                Map.of(),
                plan.ownershipUpdate().preexistingAfter(),
                plan.ownershipUpdate().retainedPaths());
        return plan;
    }

    /** Records the transaction that adds {@code config} as in doubt, and does not change the device. */
    void journalTransaction(TransactionId id, ConfigBuilder config) {
        Plan.OwnershipUpdate update = computePlan(config).ownershipUpdate();
        var transactions = new TreeMap<>(ownership.inDoubtTransactions());
        transactions.put(id, new InDoubtTransaction(List.of(config.build()), update.ownedWrites(), false));
        ownership = new OwnershipState(
                ownership.appliedConfigs(), transactions, update.preexistingBefore(), ownership.retainedPaths());
    }

    /** Writes to the device without a change to the ownership state. */
    void writeOutOfBand(String... values) {
        running = running.withEdit(new ConfigEdit(List.of(), parseValues(values)));
    }

    void deleteOutOfBand(String value) {
        running = running.withEdit(new ConfigEdit(List.of(parsePath(value)), Map.of()));
    }

    /** Reports data outside the schema in {@code entry}. */
    void addOpaqueData(String entry) {
        running = new RunningConfig(running.valuesByPath(), Set.of(parsePath(entry)));
    }

    Map<DataPath, LeafValue> getRunningValues() {
        return running.valuesByPath();
    }

    OwnershipClassifier createClassifier() {
        return new OwnershipClassifier(ownership, running);
    }

    void assertRunningValues(String... expectedValues) {
        assertThat(getRunningValues()).containsExactlyInAnyOrderEntriesOf(parseValues(expectedValues));
    }

    /** Asserts that the Config {@code name} is the only one of {@code plan} that is not in sync. */
    static void assertOnlyStatus(Plan plan, String name, SyncStatus expectedStatus, ReasonCode expectedCode) {
        assertThat(plan.configStatuses()).containsOnlyKeys(ConfigBuilder.toKey(name));
        ConfigStatus status = plan.configStatuses().get(ConfigBuilder.toKey(name));
        assertThat(status.syncStatus()).isEqualTo(expectedStatus);
        assertThat(status.reason().code()).isEqualTo(expectedCode.getStoredName());
    }
}
