package dev.configtranslator.reconciler.inventory;

import static org.assertj.core.api.Assertions.assertThat;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.configtranslator.device.platform.iosxr.IosXrProfile;
import dev.configtranslator.model.error.SettingException;
import dev.configtranslator.model.manifest.ConfigKey;
import dev.configtranslator.model.manifest.ConfigVersion;
import dev.configtranslator.model.manifest.Manifest;
import dev.configtranslator.reconciler.rollout.RolloutController;
import dev.configtranslator.reconciler.state.InMemoryStatusStore;
import dev.configtranslator.reconciler.state.Rollout;
import dev.configtranslator.reconciler.state.RolloutState;
import dev.configtranslator.reconciler.state.StatusSnapshot;
import dev.configtranslator.reconciler.state.StatusStore;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/** A {@link FleetRepository} over an in-memory branch and status store.  */
public record InMemoryFleetRepository(InMemoryDeviceConfigsBranch branch, StatusStore statusStore)
        implements FleetRepository {
    // Each key contains a content hash, so all tests can share the caches.
    private static final Cache<String, Manifest> MANIFESTS =
            Caffeine.newBuilder().softValues().executor(Runnable::run).build();
    private static final Cache<Map.Entry<ConfigKey, ConfigVersion>, Optional<ConfigSummary>> SUMMARIES =
            Caffeine.newBuilder().softValues().executor(Runnable::run).build();

    public InMemoryFleetRepository(InstantSource clock) {
        this(new InMemoryDeviceConfigsBranch(clock), new InMemoryStatusStore(clock));
    }

    @Override
    public Optional<String> fetchVersion() {
        return branch.findTip().map(_ -> readFleet().getVersion());
    }

    @Override
    public <T> T withFleetSnapshot(Function<FleetSnapshot, T> reader) {
        return reader.apply(readFleet());
    }

    public FleetSnapshot readFleet() {
        // Read before the tip, so that the tip is not older than any record.
        StatusSnapshot statusSnapshot = statusStore.readSnapshot();
        DeviceConfigsCommit tip = branch.findTip().orElseThrow(() -> new SettingException("the branch has no commit"));
        return FleetSnapshot.of(
                branch,
                tip,
                InventoryReader.readInventory(tip, branch.getRootDirectory(), MANIFESTS),
                new ManifestConfigLoader(tip, new IosXrProfile(), SUMMARIES),
                statusStore,
                statusSnapshot);
    }

    /**
     * Resumes the halted rollouts with the id {@code rolloutId}, or with {@code skipWaves} unpins all of their units.
     */
    public void resumeRollout(String rolloutId, boolean skipWaves, Instant now) {
        FleetSnapshot fleet = readFleet();
        RolloutState state = new RolloutController(fleet).classifyNewChanges();
        Predicate<Rollout> hasId = rollout -> rollout.id().equals(rolloutId);
        assertThat(fleet.openStatusWriter()
                        .compareAndSetRolloutState(
                                skipWaves ? state.removeRollouts(hasId) : state.resumeRollouts(hasId, now), "Resume"))
                .isTrue();
    }
}
