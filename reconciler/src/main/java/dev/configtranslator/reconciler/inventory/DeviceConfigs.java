package dev.configtranslator.reconciler.inventory;

import com.google.common.collect.Iterables;
import com.google.common.collect.Streams;
import dev.configtranslator.device.api.ConfigQuery;
import dev.configtranslator.model.data.DataPath;
import dev.configtranslator.model.error.Reason;
import dev.configtranslator.model.error.ReasonCode;
import dev.configtranslator.model.manifest.ConfigKey;
import dev.configtranslator.model.manifest.ConfigVersion;
import dev.configtranslator.model.path.UnresolvedPath;
import dev.configtranslator.model.yang.LeafValue;
import dev.configtranslator.model.yang.SchemaNode;
import dev.configtranslator.model.yang.SecretRef;
import dev.configtranslator.reconciler.plan.BoundConfig;
import dev.configtranslator.reconciler.plan.ConfigStatus;
import dev.configtranslator.reconciler.plan.InDoubtTransaction;
import dev.configtranslator.reconciler.plan.IncrementalScope;
import dev.configtranslator.reconciler.plan.MergedConfig;
import dev.configtranslator.reconciler.plan.OwnershipState;
import dev.configtranslator.reconciler.plan.SyncStatus;
import dev.configtranslator.reconciler.state.OwnershipRecord;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The desired Configs of one device.
 *
 * @param invalidConfigs the Configs that do not match the schema. Their configuration stays on the device.
 * @param scope if present, only its Configs are loaded, restricted to their exclusive entries
 */
public record DeviceConfigs(
        DeviceConfigLoader loader,
        Map<ConfigKey, BoundConfig> desiredConfigs,
        Map<ConfigKey, ConfigStatus> invalidConfigs,
        Optional<IncrementalScope> scope) {

    /** Loads all desired and applied Configs of {@code device}. */
    public static DeviceConfigs loadAll(DeviceConfigLoader loader, ManagedDevice device, DeviceConfigsCommit tip) {
        Map<ConfigKey, ConfigVersion> appliedVersions =
                device.getOwnership().appliedVersions().load();
        var desiredConfigs = new TreeMap<ConfigKey, BoundConfig>();
        var invalidConfigs = new TreeMap<ConfigKey, ConfigStatus>();
        device.listManifests(tip)
                .forEach((key, file) -> loader.loadManifest(key, file.hash())
                        // An applied Config whose manifest now has another kind is invalid, not removed.
                        .or(() -> appliedVersions.containsKey(key)
                                ? Optional.of(loader.loadVersion(key, ConfigVersion.ofBlob(file.hash())))
                                : Optional.empty())
                        .ifPresent(config -> {
                            if (config.isValid()) {
                                desiredConfigs.put(key, config);
                            } else {
                                invalidConfigs.put(
                                        key,
                                        ConfigStatus.of(
                                                SyncStatus.FAILED,
                                                config,
                                                config.errors().getFirst(),
                                                Reason.of(ReasonCode.INVALID_CONFIG)));
                            }
                        }));
        appliedVersions.forEach((key, version) -> {
            BoundConfig config = loader.loadVersion(key, version);
            if (!config.isValid() && !desiredConfigs.containsKey(key)) {
                invalidConfigs.putIfAbsent(
                        key,
                        new ConfigStatus(
                                SyncStatus.FAILED,
                                config.service(),
                                Optional.empty(),
                                "cannot be removed with the current schema: "
                                        + config.errors().getFirst(),
                                Reason.of(ReasonCode.INVALID_CONFIG)));
            }
        });
        return new DeviceConfigs(
                loader,
                Collections.unmodifiableMap(desiredConfigs),
                Collections.unmodifiableMap(invalidConfigs),
                Optional.empty());
    }

    public static DeviceConfigs ofScope(DeviceConfigLoader loader, IncrementalScope scope) {
        return new DeviceConfigs(
                loader.withReplacements(Iterables.concat(
                        scope.getAppliedConfigs().values(),
                        scope.getDesiredConfigs().values())),
                scope.getDesiredConfigs(),
                Map.of(),
                Optional.of(scope));
    }

    /** Loads the part of {@code ownership} that is within {@code scope}. */
    public OwnershipState loadOwnershipState(OwnershipRecord ownership) {
        return loader.loadOwnershipState(ownership, key -> scope.isEmpty() || desiredConfigs.containsKey(key));
    }

    /** Returns the query for {@code scope}, or else for each top-level node with owned or desired configuration. */
    public ConfigQuery createQuery(OwnershipState ownership) {
        List<Map<DataPath, LeafValue>> knownValues = collectKnownValues(ownership);
        return createQuery(
                ownership,
                scope.map(IncrementalScope::getReadPaths).orElseGet(() -> listTopLevelPaths(knownValues)),
                knownValues);
    }

    public ConfigQuery createQuery(OwnershipState ownership, List<DataPath> paths) {
        return createQuery(ownership, paths, collectKnownValues(ownership));
    }

    private ConfigQuery createQuery(
            OwnershipState ownership, List<DataPath> paths, List<Map<DataPath, LeafValue>> knownValues) {
        List<Map<DataPath, LeafValue>> writtenValues = Stream.concat(
                        Stream.of(new MergedConfig(ownership.appliedConfigs().values()).getValuesByPath()),
                        ownership.inDoubtTransactions().values().stream().map(InDoubtTransaction::writes))
                .toList();
        return new ConfigQuery(loader.getSchema(), paths, writtenValues, knownValues, Optional.empty());
    }

    private List<DataPath> listTopLevelPaths(List<Map<DataPath, LeafValue>> knownValues) {
        return knownValues.stream()
                .flatMap(valuesByPath -> valuesByPath.keySet().stream())
                .map(DataPath::getTopLevelNode)
                .distinct()
                .sorted(Comparator.comparing(SchemaNode::toString))
                .map(DataPath.createRoot(loader.getSchema())::resolveChild)
                .toList();
    }

    /**
     * Returns the values of every desired or recorded version, and the retained paths, which no Config covers any more.
     */
    private List<Map<DataPath, LeafValue>> collectKnownValues(OwnershipState ownership) {
        var retainedValues = new HashMap<DataPath, LeafValue>();
        ownership
                .retainedPaths()
                .forEach(pathText -> resolvePathSteps(pathText)
                        .forEach(path -> retainedValues.put(path, LeafValue.Present.INSTANCE)));
        return Streams.concat(
                        desiredConfigs.values().stream().map(BoundConfig::valuesByPath),
                        ownership.streamCoveredValues(),
                        Stream.of(retainedValues))
                .toList();
    }

    /**
     * Returns the steps of a recorded path, as far as they exist in the schema. Keys are strings or secrets, regardless
     * of their YANG type.
     */
    private List<DataPath> resolvePathSteps(String pathText) {
        DataPath path = DataPath.createRoot(loader.getSchema());
        for (UnresolvedPath.Step step : UnresolvedPath.parseCanonical(pathText).steps()) {
            SchemaNode node = path.getNode().findMember(step.name());
            if (node == null) {
                break;
            }
            path = path.resolveEntry(
                    node,
                    step.keys().values().stream()
                            .limit(node.keys().size())
                            .map(key -> new LeafValue.Atom(
                                    key,
                                    key.startsWith("secret:") && SecretRef.containsReference(key)
                                            ? LeafValue.Form.SECRET
                                            : LeafValue.Form.STRING))
                            .toList());
        }
        return path.getSteps();
    }
}
