package dev.configtranslator.reconciler.pipeline;

import com.google.common.collect.Sets;
import dev.configtranslator.model.error.InputException;
import dev.configtranslator.model.file.FileInfo;
import dev.configtranslator.model.file.FileTree;
import dev.configtranslator.model.manifest.ConfigKey;
import dev.configtranslator.model.manifest.ConfigVersion;
import dev.configtranslator.reconciler.inventory.ConfigLoader;
import dev.configtranslator.reconciler.inventory.DeviceConfigsBranch;
import dev.configtranslator.reconciler.inventory.DeviceConfigsCommit;
import dev.configtranslator.reconciler.inventory.FleetSnapshot;
import dev.configtranslator.reconciler.inventory.ManagedDevice;
import dev.configtranslator.reconciler.state.DeviceRecord;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Applies the orphan policy of a Config that was given that policy and then deleted before the first change was
 * applied.
 */
final class OrphanPolicyResolver {
    private OrphanPolicyResolver() {}

    /**
     * Returns the keys of the Configs removed from {@code device} whose last version in the repository had the orphan
     * policy.
     */
    static Set<ConfigKey> findOrphanKeys(FleetSnapshot fleet, ManagedDevice device) {
        DeviceConfigsBranch branch = fleet.branch();
        DeviceConfigsCommit tip = fleet.tip();
        DeviceRecord record = device.record();
        if (record == null || !device.isPending(tip)) {
            return Set.of();
        }
        var unresolvedKeys = new HashSet<>(Sets.difference(
                record.ownership().appliedVersions().load().keySet(),
                device.listManifests(tip).keySet()));
        List<DeviceConfigsCommit> commits = unresolvedKeys.isEmpty()
                ? List.of()
                : Optional.ofNullable(record.status().commit())
                        .flatMap(branch::findCommit)
                        .map(appliedCommit -> branch.getCommitsBetween(appliedCommit, tip))
                        .orElse(List.of());
        var orphanKeys = new HashSet<ConfigKey>();
        // The oldest commit is skipped, because it can only have deleted the applied version.
        for (int i = 0; i < commits.size() - 1 && !unresolvedKeys.isEmpty(); i++) {
            DeviceConfigsCommit commit = commits.get(i);
            DeviceConfigsCommit parent = commit.getParentIds().stream()
                    .findFirst()
                    .flatMap(branch::findCommit)
                    .orElse(commit);
            for (String path : commit.getPathsChangedSince(parent, "")) {
                FileInfo lastVersion = path.endsWith(".yaml")
                                && FileTree.getFileName(FileTree.getParentPath(path))
                                        .equals(record.identity().name())
                        ? parent.findFile(path)
                        : null;
                if (lastVersion != null
                        && unresolvedKeys.remove(ConfigKey.ofManifestPath(path))
                        && isOrphan(fleet.configLoader(), ConfigKey.ofManifestPath(path), lastVersion)) {
                    orphanKeys.add(ConfigKey.ofManifestPath(path));
                }
            }
        }
        return Collections.unmodifiableSet(orphanKeys);
    }

    private static boolean isOrphan(ConfigLoader loader, ConfigKey key, FileInfo file) {
        try {
            return loader.loadSpec(key, ConfigVersion.ofBlob(file.hash())).orphan();
        } catch (InputException _) {
            return false;
        }
    }
}
