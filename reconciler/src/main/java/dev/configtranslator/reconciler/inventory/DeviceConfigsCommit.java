package dev.configtranslator.reconciler.inventory;

import dev.configtranslator.model.file.FileInfo;
import dev.configtranslator.model.file.FileTree;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** One commit of the device-configs branch, with its files. */
public interface DeviceConfigsCommit extends FileTree {
    String getId();

    Instant getTime();

    List<String> getParentIds();

    /** Returns the id of the commit of the services repository that this commit names as its source. */
    Optional<String> findSourceCommit();

    /** Returns whether the translator wrote this commit. False if it was later amended or squashed. */
    boolean isTranslation();

    /** Lists the names of the directories directly in {@code directory}. */
    List<String> listSubdirectories(String directory);

    /** Lists the files directly in {@code directory}. */
    List<FileInfo> listDirectFiles(String directory);

    /** Returns a hash of the content of {@code directory}, which must exist, without reading its files. */
    String getDirectoryHash(String directory);

    /** Returns the paths of the files below {@code directory} that differ in {@code other}, a commit of this branch. */
    List<String> getPathsChangedSince(DeviceConfigsCommit other, String directory);
}
