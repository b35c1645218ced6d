package dev.configtranslator.model.manifest;

import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import com.google.common.primitives.Ints;
import dev.configtranslator.model.document.DocumentNode;
import dev.configtranslator.model.document.DocumentNodes;
import dev.configtranslator.model.document.Mapping;
import dev.configtranslator.model.error.InputException;
import dev.configtranslator.model.error.ReasonCode;
import dev.configtranslator.model.file.FileInfo;
import dev.configtranslator.model.file.FileTree;
import java.time.Duration;
import java.time.Instant;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The policy for rolling out large changes.
 *
 * @param deviceThreshold a change to existing configuration is rolled out in waves if it affects more devices than
 *     this, or more services than {@code serviceThreshold}
 * @param waveSizes the number of services in each wave; the last size repeats
 * @param settleTimeout the time allowed for a changed service to be up again
 * @param toleratedFailures how many services and devices may fail before the rollout halts
 * @param deviceGroups groups of devices that never change in the same wave
 * @param drainTemplate the name of a template, or null if devices are not drained
 */
public record RolloutPolicy(
        int deviceThreshold,
        int serviceThreshold,
        List<WaveSize> waveSizes,
        Duration settleTimeout,
        Duration soakDuration,
        int toleratedFailures,
        @Nullable MaintenanceWindow window,
        List<List<String>> deviceGroups,
        @Nullable String drainTemplate) {
    public static final String KIND = "RolloutPolicy";
    public static final String NAME = "default";

    /**
     * A marker file next to the policy, written once any service depends on another. Without it, reconcilers skip
     * reading the dependsOn annotation.
     */
    public static final String ORDERED_MARKER_FILE = "ordered";

    private static final Duration MAX_SETTLE_TIMEOUT = Duration.ofMinutes(10);
    private static final List<WaveSize> DEFAULT_WAVE_SIZES = Stream.of(3, 10, 50, 250, 1000, 5000, 25_000)
            .map(count -> new WaveSize(count, false))
            .toList();
    public static final RolloutPolicy DEFAULT = new RolloutPolicy(
            10, 50, DEFAULT_WAVE_SIZES, Duration.ofSeconds(10), Duration.ZERO, 0, null, List.of(), null);

    /** A number of services, or a percentage of the rollout's services. */
    public record WaveSize(int amount, boolean percent) {
        static WaveSize of(DocumentNode node) {
            String text = node.asText("an item of waves");
            boolean percent = text.endsWith("%");
            Integer amount = Ints.tryParse(CharMatcher.anyOf("% ").trimTrailingFrom(text));
            if (amount == null || amount < 1 || (percent && amount > 100)) {
                throw new InputException(
                                node.line(),
                                "a wave is a number of services or a percentage such as 25%, but is "
                                        + node.describeValue())
                        .withReason(ReasonCode.INVALID_VALUE, node.getScalarText());
            }
            return new WaveSize(amount, percent);
        }
    }

    /**
     * Returns the directory in which the translator publishes the policy, outside the directories that Argo CD reads.
     */
    public static String getDirectory(String outputDirectory) {
        return StateFormat.INDEX_DIRECTORY + "/" + outputDirectory + "/rollout";
    }

    public static String getFilePath(String outputDirectory) {
        return getDirectory(outputDirectory) + "/policy.json";
    }

    public static String getDrainDirectory(String outputDirectory) {
        return getDirectory(outputDirectory) + "/drain";
    }

    public static RolloutPolicy readPolicy(FileTree deviceConfigs, String outputDirectory) {
        FileInfo file = deviceConfigs.findFile(getFilePath(outputDirectory));
        return file == null
                ? DEFAULT
                : StateFormat.readStateFile(deviceConfigs, file, doc -> of(doc.getMapping("spec")));
    }

    public static RolloutPolicy of(Mapping spec) {
        spec.rejectUnknownKeys(
                "a RolloutPolicy's spec",
                Set.of("above", "waves", "settle", "soak", "toleratedFailures", "window", "groups", "drain"));
        Mapping thresholds = spec.getMapping("above");
        thresholds.rejectUnknownKeys("above", Set.of("routers", "services"));
        List<WaveSize> waveSizes = spec.get("waves") == null
                ? DEFAULT_WAVE_SIZES
                : DocumentNodes.toItemList(spec.getRequired("waves")).stream()
                        .map(WaveSize::of)
                        .toList();
        if (waveSizes.isEmpty()) {
            throw new InputException(spec.getRequired("waves").line(), "waves has no items");
        }
        Duration settleTimeout = parseDuration(spec, "settle", DEFAULT.settleTimeout);
        if (settleTimeout.compareTo(MAX_SETTLE_TIMEOUT) > 0) {
            throw spec.createInvalidValueError(
                    "settle", "at most " + MAX_SETTLE_TIMEOUT.toMinutes() + "m; soak is for longer waits");
        }
        return new RolloutPolicy(
                parseCount(thresholds, "routers", DEFAULT.deviceThreshold),
                parseCount(thresholds, "services", DEFAULT.serviceThreshold),
                waveSizes,
                settleTimeout,
                parseDuration(spec, "soak", DEFAULT.soakDuration),
                parseCount(spec, "toleratedFailures", DEFAULT.toleratedFailures),
                spec.get("window") == null ? null : MaintenanceWindow.of(spec.getMapping("window")),
                spec.getList("groups").stream()
                        .map(group -> group.asList("a group, such as [edge01, edge02],").stream()
                                .map(name -> name.asText("a device name"))
                                .toList())
                        .toList(),
                Strings.emptyToNull(spec.getText("drain", "")));
    }

    private static int parseCount(Mapping parent, String key, int defaultValue) {
        return parent.get(key) == null ? defaultValue : parent.getInt(key, 0, Integer.MAX_VALUE);
    }

    private static Duration parseDuration(Mapping spec, String key, Duration defaultValue) {
        return spec.get(key) == null
                ? defaultValue
                : Durations.parse(spec.getText(key))
                        .orElseThrow(() -> spec.createInvalidValueError(key, Durations.FORMAT_DESCRIPTION));
    }

    /**
     * Returns the number of services in the next wave, out of {@code totalCount}. Each size applies until {@code
     * passedCount} has grown by that size.
     */
    public int getNextWaveSize(int passedCount, int totalCount) {
        int size = 0;
        long cumulativeSize = 0;
        for (Iterator<WaveSize> sizes = waveSizes.iterator();
                sizes.hasNext() && cumulativeSize <= passedCount;
                cumulativeSize += size) {
            WaveSize next = sizes.next();
            size = next.percent ? (int) Math.ceilDiv((long) totalCount * next.amount, 100) : next.amount;
        }
        return size;
    }

    public boolean exceedsThreshold(int deviceCount, int serviceCount) {
        return deviceCount > deviceThreshold || serviceCount > serviceThreshold;
    }

    public boolean canStartWave(Instant now) {
        return window == null || window.isOpen(now);
    }
}
