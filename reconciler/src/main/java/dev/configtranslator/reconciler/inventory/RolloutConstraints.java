package dev.configtranslator.reconciler.inventory;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import dev.configtranslator.model.file.FileInfo;
import dev.configtranslator.model.manifest.ConfigKey;
import dev.configtranslator.model.manifest.ConfigVersion;
import dev.configtranslator.reconciler.state.HealthRecord;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The constraints that rollouts put on one device.
 *
 * @param pins the versions that replace the desired versions, by Config key
 * @param inActiveWave whether the device is in a wave that may still be rolled back
 * @param checkRequestId the id to record with the next health check; null if no rollout requests one
 * @param healthCheckTimeout how long that check waits for the Configs other than {@code exemptKeys} to be up
 */
public record RolloutConstraints(
        Map<ConfigKey, Pin> pins,
        boolean inActiveWave,
        @Nullable String checkRequestId,
        Duration healthCheckTimeout,
        Set<ConfigKey> exemptKeys) {
    public static final RolloutConstraints NONE =
            new RolloutConstraints(Map.of(), false, null, Duration.ZERO, Set.of());

    /**
     * The pinned version of one Config.
     *
     * @param version without secret versions; empty if the Config must be absent
     * @param halted whether the pin remains until an operator acts
     */
    public record Pin(Optional<ConfigVersion> version, String reason, boolean halted) {}

    /** Returns whether a rollout requests a health check that {@code health} does not record yet. */
    public boolean requestsHealthCheck(HealthRecord health) {
        return checkRequestId != null && !checkRequestId.equals(health.checkRequestId());
    }

    void applyPins(Map<ConfigKey, FileInfo> manifests) {
        pins.forEach((key, pin) -> manifests.compute(
                key,
                (_, _) -> pin.version()
                        .map(version -> new FileInfo(key.text(), version.blobHash(), false))
                        .orElse(null)));
    }

    /** Returns a hash of the pins, if there are any. */
    Optional<String> computeFingerprint() {
        Hasher hasher = Hashing.sha256().newHasher();
        new TreeMap<>(pins)
                .forEach((key, pin) -> hasher.putString(
                        key + " " + pin.version().map(ConfigVersion::blobHash).orElse("") + "\n", UTF_8));
        return pins.isEmpty() ? Optional.empty() : Optional.of(hasher.hash().toString());
    }
}
