package dev.configtranslator.application.store;

import com.google.common.collect.Lists;
import dev.configtranslator.git.repository.CommitHistory;
import dev.configtranslator.reconciler.inventory.DeviceConfigsBranch;
import dev.configtranslator.reconciler.inventory.DeviceConfigsCommit;
import java.util.List;
import java.util.Optional;

/** The device-configs branch in Git. Its history is fetched on demand. */
record GitDeviceConfigsBranch(CommitHistory history, String name, String rootDirectory) implements DeviceConfigsBranch {
    @Override
    public String getName() {
        return name;
    }

    @Override
    public String getRootDirectory() {
        return rootDirectory;
    }

    @Override
    public Optional<DeviceConfigsCommit> findCommit(String id) {
        return history.findSnapshot(id).map(GitDeviceConfigsCommit::new);
    }

    /** Returns a lazy view, because a commit retains the trees that were read from it. */
    @Override
    public List<DeviceConfigsCommit> getCommitsBetween(DeviceConfigsCommit older, DeviceConfigsCommit newer) {
        return Lists.transform(
                history.getCommitsBetween(
                        GitDeviceConfigsCommit.toSnapshot(older), GitDeviceConfigsCommit.toSnapshot(newer)),
                metadata -> findCommit(metadata.id()).orElseThrow());
    }

    @Override
    public boolean isAncestor(DeviceConfigsCommit older, DeviceConfigsCommit newer) {
        return history.isAncestor(GitDeviceConfigsCommit.toSnapshot(older), GitDeviceConfigsCommit.toSnapshot(newer));
    }
}
