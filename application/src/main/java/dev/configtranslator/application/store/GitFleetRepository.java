package dev.configtranslator.application.store;

import com.google.common.base.Strings;
import dev.configtranslator.git.repository.CommitWithParent;
import dev.configtranslator.git.repository.Mirror;
import dev.configtranslator.git.repository.Snapshot;
import dev.configtranslator.model.document.StrictJsonRecords;
import dev.configtranslator.model.error.SettingException;
import dev.configtranslator.model.manifest.StatePathRules;
import dev.configtranslator.reconciler.inventory.FleetRepository;
import dev.configtranslator.reconciler.inventory.FleetSnapshot;
import dev.configtranslator.reconciler.inventory.InventoryReader;
import dev.configtranslator.reconciler.inventory.ManifestConfigLoader;
import dev.configtranslator.reconciler.state.StatusSnapshot;
import dev.configtranslator.reconciler.state.StatusStore;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the fleet from a branch of the device-configs repository and from its status branch.
 *
 * @param branch null for the remote's default branch
 * @param rootDirectory the directory of the manifests
 * @param statePathRules the paths that the health checks of a Config may read
 */
public record GitFleetRepository(
        Mirror mirror,
        @Nullable String branch,
        String rootDirectory,
        StatePathRules statePathRules,
        RepositoryCaches caches)
        implements FleetRepository {
    /**
     * Starts to initialize the codecs on another thread. That takes a new process about 0.2 s, so a command that will
     * read the fleet should call this first.
     */
    public static void preloadCodecs() {
        Thread.ofPlatform()
                .name("preload-codecs")
                .daemon()
                .start(() -> Stream.of(
                                DeviceRecordFile.class,
                                RolloutStateCodec.CommitFile.class,
                                HealthRecordCodec.HealthFile.class,
                                RolloutStateCodec.RolloutsFile.class)
                        .forEach(StrictJsonRecords::preloadType));
    }

    /** Costs one ref lookup while the branch is unchanged. */
    @Override
    public Optional<String> fetchVersion() {
        return Mirror.runWithCacheRecovery(List.of(mirror), () -> {
            Mirror.Branch outputBranch = mirror.fetchBranch(branch);
            String statusId = outputBranch.tipsByBranch().get(GitStatusStore.getBranchName(outputBranch.name()));
            return Optional.ofNullable(Strings.emptyToNull(outputBranch.tip().getId() + Strings.nullToEmpty(statusId)));
        });
    }

    @Override
    public <T> T withFleetSnapshot(Function<FleetSnapshot, T> reader) {
        return Mirror.runWithCacheRecovery(List.of(mirror), () -> reader.apply(fetchFleet()));
    }

    /**
     * Calls {@code attempt} with the current fleet until it returns a result. It must return empty if a concurrent
     * write made its compare-and-set fail.
     */
    public <T> T retryOnConflict(Function<FleetSnapshot, Optional<T>> attempt) {
        return mirror.retryUntilPushed(() -> withFleetSnapshot(attempt));
    }

    private FleetSnapshot fetchFleet() {
        Mirror.Branch outputBranch = mirror.fetchBranch(branch);
        if (!outputBranch.tip().exists()) {
            throw new SettingException(mirror.getRemote() + " has no branch " + outputBranch.name()
                    + "; run immediate first, or check OUT_BRANCH");
        }
        StatusSnapshot statusSnapshot = openStatusStore(outputBranch.name()).readSnapshot();
        // Fetched again after the records, so that a slow reconciler cannot revert a device to an older commit.
        Snapshot tip = statusSnapshot.exists()
                ? mirror.fetchBranch(outputBranch.name()).tip()
                : outputBranch.tip();
        FleetSnapshot fleet = readFleet(outputBranch.name(), tip, statusSnapshot);
        if (fleet.devices().isEmpty() && !tip.hasDirectory(rootDirectory)) {
            throw new SettingException(mirror.getRemote() + " has no directory " + rootDirectory
                    + "/; run immediate first, or check OUT_SUBPATH");
        }
        return fleet;
    }

    /** Returns the status store of the device-configs branch {@code branchName}. */
    public StatusStore openStatusStore(String branchName) {
        return new GitStatusStore(mirror, branchName, rootDirectory, caches);
    }

    /** Returns the fleet as if {@code tip}, which may exist only in the cache, were the tip of {@code branchName}. */
    public FleetSnapshot readFleet(String branchName, Snapshot tip, StatusSnapshot statusSnapshot) {
        var commit = new GitDeviceConfigsCommit(tip);
        return FleetSnapshot.of(
                new GitDeviceConfigsBranch(mirror, branchName, rootDirectory),
                commit,
                InventoryReader.readInventory(commit, rootDirectory, caches.manifests()),
                new ManifestConfigLoader(tip, statePathRules, caches.summaries()),
                openStatusStore(branchName),
                statusSnapshot);
    }

    /** Returns the first-parent history of the tip of {@code fleet}, newest first. Commits are fetched lazily. */
    public Stream<CommitWithParent> streamCommits(FleetSnapshot fleet) {
        return mirror.streamFirstParentHistory(
                fleet.branch().getName(), GitDeviceConfigsCommit.toSnapshot(fleet.tip()));
    }
}
