package dev.configtranslator.model.yang;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.hash.Hashing;
import dev.configtranslator.model.error.SettingException;
import dev.configtranslator.model.file.DirectoryTree;
import dev.configtranslator.model.file.FileInfo;
import dev.configtranslator.model.file.FileTree;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** A set of YANG files, and a function that returns the tree containing each file. */
public record YangFiles(Function<FileInfo, FileTree> treeLookup, List<FileInfo> files) {
    public static YangFiles fromTree(FileTree tree, String directory) {
        return new YangFiles(
                tree,
                tree.listFiles(directory).stream()
                        .filter(file -> file.path().endsWith(".yang"))
                        .toList());
    }

    /**
     * Lists the directory given as {@code --yang}. Symbolic links are followed, because it is on the user's own disk or
     * a mounted volume.
     */
    public static YangFiles fromDirectory(Path directory) {
        if (!Files.isDirectory(directory)) {
            throw new SettingException("YANG_PATH (--yang): " + directory + " is not a directory");
        }
        var tree = new DirectoryTree(directory);
        var files = new ArrayList<FileInfo>();
        for (FileInfo file : fromTree(tree, "").files()) {
            if (!file.path().startsWith(".")) {
                files.add(file.link() ? tree.followLink(file) : file);
            }
        }
        if (files.isEmpty()) {
            throw new SettingException(
                    "YANG_PATH (--yang): " + directory + " contains no .yang file. " + Schema.YANG_DOWNLOAD_HINT);
        }
        return new YangFiles(tree, files);
    }

    /** Combines {@code fileSets} into one set, in which each file is still read from its original tree. */
    public static YangFiles combineSets(List<YangFiles> fileSets) {
        var treesByFile = new LinkedHashMap<FileInfo, FileTree>();
        fileSets.forEach(
                fileSet -> fileSet.files.forEach(file -> treesByFile.put(file, fileSet.treeLookup.apply(file))));
        return new YangFiles(file -> requireNonNull(treesByFile.get(file)), List.copyOf(treesByFile.keySet()));
    }

    public YangFiles(FileTree tree, List<FileInfo> files) {
        this(_ -> tree, files);
    }

    YangFiles filterByPaths(Set<String> paths) {
        return new YangFiles(
                treeLookup,
                files.stream().filter(file -> paths.contains(file.path())).toList());
    }

    /** Returns a hash of the files' paths and contents, or an empty string if there are no files. */
    public String computeFingerprint() {
        return computeFingerprint(FileInfo::path);
    }

    /** Like {@link #computeFingerprint}, but independent of the directory that contains the files. */
    public String computeContentFingerprint() {
        return computeFingerprint(file -> file.path().substring(file.path().lastIndexOf('/') + 1));
    }

    private String computeFingerprint(Function<FileInfo, String> nameFunction) {
        var hasher = Hashing.sha256().newHasher();
        files.forEach(file -> hasher.putString(nameFunction.apply(file) + '\0' + file.hash() + '\0', UTF_8));
        return files.isEmpty() ? "" : hasher.hash().toString();
    }
}
