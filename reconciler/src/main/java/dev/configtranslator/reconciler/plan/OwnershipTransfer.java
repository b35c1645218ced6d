package dev.configtranslator.reconciler.plan;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.configtranslator.device.api.RunningConfig;
import dev.configtranslator.model.data.DataPath;
import dev.configtranslator.model.format.StoredEnum;
import dev.configtranslator.model.manifest.ConfigKey;
import dev.configtranslator.model.manifest.ConfigSpec;
import dev.configtranslator.model.yang.LeafValue;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Adopts and releases configuration. Both operations change only the record, and write nothing to the device. */
public final class OwnershipTransfer {
    private OwnershipTransfer() {}

    /** How a Config compares with the running configuration, ordered from best to worst. */
    public enum Match implements StoredEnum {
        OWNED("ours"),
        EQUAL("equal"),
        /** Equal, with additional leaves in its entries. */
        EXTRA("extra"),
        DIFFERENT("different"),
        /** None of its exclusive entries is on the device. */
        ABSENT("absent"),
        /**
         * Not comparable: the Config declares no exclusive entries, another service owns one of them, or the device is
         * unreachable.
         */
        UNKNOWN("unknown");
        private final String storedName;

        Match(String storedName) {
            this.storedName = storedName;
        }

        @Override
        public String getStoredName() {
            return storedName;
        }
    }

    /** {@code detail} describes the first difference, if there is one. */
    public record Comparison(Match match, @Nullable String detail) {}

    /**
     * Compares each of {@code configs} with {@code running}, by key. {@code exclusiveLists} names additional lists
     * whose entries count as exclusive.
     */
    public static Map<ConfigKey, Comparison> compareConfigs(
            Collection<BoundConfig> configs,
            Set<String> exclusiveLists,
            OwnershipState ownership,
            RunningConfig running) {
        var classifier = new OwnershipClassifier(ownership, running);
        var mergedConfig =
                new MergedConfig(Stream.concat(configs.stream(), ownership.appliedConfigs().values().stream())
                        .toList());
        var extraDetailsByPath = new HashMap<DataPath, String>();
        Stream.concat(
                        classifier.getRunningValues().keySet().stream()
                                .filter(path -> !mergedConfig.getOwnersByPath().containsKey(path)
                                        && !path.getNode()
                                                .isDefault(
                                                        running.valuesByPath().get(path))),
                        running.opaquePaths().stream())
                .forEach(extraPath -> extraPath
                        .getSteps()
                        .forEach(ancestor -> extraDetailsByPath.putIfAbsent(
                                ancestor,
                                extraPath
                                        + (running.opaquePaths().contains(extraPath)
                                                ? " contains nodes that are not in the schema"
                                                : " is extra"))));
        var ownersByEntry = new HashMap<DataPath, BoundConfig>();
        ownership
                .appliedConfigs()
                .values()
                .forEach(config ->
                        getExclusiveEntries(config, Set.of()).forEach(entry -> ownersByEntry.put(entry, config)));
        var comparisons = new TreeMap<ConfigKey, Comparison>();
        for (BoundConfig config : configs) {
            Set<DataPath> exclusiveEntries = getExclusiveEntries(config, exclusiveLists);
            Optional<String> conflict = exclusiveEntries.stream()
                    .filter(entry -> !ownersByEntry
                            .computeIfAbsent(entry, _ -> config)
                            .service()
                            .equals(config.service()))
                    .map(entry -> entry + " belongs to "
                            + requireNonNull(ownersByEntry.get(entry)).getName())
                    .findFirst();
            comparisons.put(
                    config.key(),
                    conflict.isPresent()
                            ? new Comparison(Match.UNKNOWN, conflict.get())
                            : compareConfig(config, exclusiveEntries, classifier, mergedConfig, extraDetailsByPath));
        }
        return comparisons;
    }

    private static Comparison compareConfig(
            BoundConfig config,
            Set<DataPath> exclusiveEntries,
            OwnershipClassifier classifier,
            MergedConfig mergedConfig,
            Map<DataPath, String> extraDetailsByPath) {
        if (exclusiveEntries.isEmpty()) {
            return new Comparison(
                    Match.UNKNOWN,
                    "the Config declares no exclusive entries; add the annotation " + ConfigSpec.EXCLUSIVE_ANNOTATION
                            + ", or use --exclusive");
        }
        if (exclusiveEntries.stream().noneMatch(classifier.getRunningValues()::containsKey)) {
            return new Comparison(Match.ABSENT, "its exclusive entries are not on the device");
        }
        if (exclusiveEntries.stream().allMatch(classifier::isOwned)) {
            return new Comparison(Match.OWNED, null);
        }
        for (DataPath path : config.valuesByPath().keySet()) {
            LeafValue desiredValue = mergedConfig.findValue(path);
            LeafValue runningValue = classifier.getRunningValues().get(path);
            if (desiredValue != null
                    && !desiredValue.equals(runningValue)
                    && !(desiredValue.isSecret() && runningValue != null)) {
                return new Comparison(
                        Match.DIFFERENT,
                        path
                                + (runningValue == null
                                        ? " is missing"
                                        : " is " + runningValue.toJson() + "; the desired value is "
                                                + desiredValue.toJson()));
            }
        }
        return exclusiveEntries.stream()
                .map(extraDetailsByPath::get)
                .filter(Objects::nonNull)
                .findFirst()
                .map(detail -> new Comparison(Match.EXTRA, detail))
                .orElse(new Comparison(
                        Match.EQUAL,
                        config.valuesByPath().values().stream().anyMatch(LeafValue::isSecret)
                                ? "its secrets are present, but cannot be compared"
                                : null));
    }

    private static Set<DataPath> getExclusiveEntries(BoundConfig config, Set<String> exclusiveLists) {
        return config.valuesByPath().keySet().stream()
                .filter(path -> config.isExclusive(path)
                        || (!path.getKeys().isEmpty()
                                && exclusiveLists.contains(path.getNode().name())))
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    /**
     * Returns the preexisting values after {@code configs} are adopted. Their exclusive entries become owned, and their
     * shared paths stay unmanaged.
     */
    public static Map<String, PreexistingValue> computePreexistingAfterAdoption(
            Collection<BoundConfig> configs,
            Set<String> exclusiveLists,
            OwnershipState ownership,
            RunningConfig running) {
        var classifier = new OwnershipClassifier(ownership, running);
        var preexistingValues = new TreeMap<>(ownership.preexistingValues());
        var adoptedPaths = new HashSet<DataPath>();
        for (BoundConfig config : configs) {
            Set<DataPath> exclusiveEntries = getExclusiveEntries(config, exclusiveLists);
            config.valuesByPath().keySet().stream()
                    .filter(classifier::isUnmanaged)
                    .forEach(path -> {
                        if (path.isWithin(exclusiveEntries)) {
                            adoptedPaths.add(path);
                        } else {
                            preexistingValues.put(
                                    path.toString(),
                                    new PreexistingValue(
                                            requireNonNull(classifier
                                                            .getRunningValues()
                                                            .get(path))
                                                    .toJson(),
                                            false));
                        }
                    });
        }
        if (!preexistingValues.isEmpty()) {
            adoptedPaths.forEach(path -> preexistingValues.remove(path.toString()));
        }
        return preexistingValues;
    }

    /**
     * Returns the preexisting values after the Configs with {@code releasedKeys} are released. The paths that they
     * share with the remaining Configs become preexisting, so that removing those Configs does not delete them.
     */
    public static Map<String, PreexistingValue> computePreexistingAfterRelease(
            Set<ConfigKey> releasedKeys, OwnershipState ownership) {
        var allConfigs = new MergedConfig(ownership.appliedConfigs().values());
        var remainingConfigs =
                new MergedConfig(Maps.filterKeys(ownership.appliedConfigs(), key -> !releasedKeys.contains(key))
                        .values());
        var preexistingValues = new TreeMap<>(ownership.preexistingValues());
        for (BoundConfig releasedConfig : Maps.filterKeys(ownership.appliedConfigs(), releasedKeys::contains)
                .values()) {
            releasedConfig.valuesByPath().forEach((path, value) -> {
                if (!remainingConfigs.getOwnersByPath().containsKey(path)) {
                    preexistingValues.remove(path.toString());
                } else if (value.equals(allConfigs.findValue(path))) {
                    preexistingValues.put(path.toString(), new PreexistingValue(value.toJson(), false));
                }
            });
        }
        return preexistingValues;
    }
}
