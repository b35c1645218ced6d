package dev.configtranslator.application.store;

import dev.configtranslator.git.repository.CommitMetadata;
import dev.configtranslator.git.repository.Mirror;
import dev.configtranslator.git.repository.Snapshot;
import dev.configtranslator.model.file.FileInfo;
import dev.configtranslator.model.manifest.CommitTrailers;
import dev.configtranslator.reconciler.inventory.DeviceConfigsCommit;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A commit of the device-configs branch in Git. */
record GitDeviceConfigsCommit(Snapshot snapshot) implements DeviceConfigsCommit {
    /** {@code commit} must be from a Git repository. */
    static Snapshot toSnapshot(DeviceConfigsCommit commit) {
        return ((GitDeviceConfigsCommit) commit).snapshot;
    }

    @Override
    public String getId() {
        return snapshot.getId();
    }

    @Override
    public Instant getTime() {
        return snapshot.getDate();
    }

    @Override
    public List<String> getParentIds() {
        return Mirror.readMetadata(snapshot).parents();
    }

    @Override
    public Optional<String> findSourceCommit() {
        return Optional.ofNullable(Mirror.readMetadata(snapshot).findTrailer(CommitTrailers.SOURCE_COMMIT))
                .filter(CommitMetadata::isHash);
    }

    @Override
    public boolean isTranslation() {
        return Mirror.readMetadata(snapshot).isGeneratedWithTrailer(CommitTrailers.SOURCE_COMMIT);
    }

    @Override
    public List<String> listSubdirectories(String directory) {
        return snapshot.listSubdirectories(directory);
    }

    @Override
    public List<FileInfo> listDirectFiles(String directory) {
        return snapshot.listDirectFiles(directory);
    }

    @Override
    public String getDirectoryHash(String directory) {
        return snapshot.getDirectoryHash(directory);
    }

    @Override
    public List<String> getPathsChangedSince(DeviceConfigsCommit other, String directory) {
        return snapshot.getPathsChangedSince(toSnapshot(other), directory);
    }

    @Override
    public @Nullable FileInfo findFile(String path) {
        return snapshot.findFile(path);
    }

    @Override
    public boolean hasDirectory(String directory) {
        return snapshot.hasDirectory(directory);
    }

    @Override
    public List<FileInfo> listFiles(String directory) {
        return snapshot.listFiles(directory);
    }

    @Override
    public byte @Nullable [] readBytes(FileInfo file, int maxBytes) {
        return snapshot.readBytes(file, maxBytes);
    }
}
