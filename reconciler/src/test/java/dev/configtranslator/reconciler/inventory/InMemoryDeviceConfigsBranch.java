package dev.configtranslator.reconciler.inventory;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Sets;
import dev.configtranslator.model.file.FileInfo;
import dev.configtranslator.model.file.FileTree;
import dev.configtranslator.model.file.MemoryTree;
import dev.configtranslator.model.manifest.ConfigVersion;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A device-configs branch with a linear history in memory. Changes are staged, and take effect with a commit. */
public final class InMemoryDeviceConfigsBranch implements DeviceConfigsBranch {
    public static final String ROOT_DIRECTORY = "configurations";

    private final InstantSource clock;
    private final Map<String, byte[]> contentByHash = new ConcurrentHashMap<>();
    private final List<MemoryCommit> commits = new CopyOnWriteArrayList<>();
    private final NavigableMap<String, FileInfo> stagedFiles = new TreeMap<>();

    /** {@code clock} supplies the times of the commits. */
    public InMemoryDeviceConfigsBranch(InstantSource clock) {
        this.clock = clock;
    }

    /** Stages {@code text} at {@code path}, which is relative to the repository, and returns its version. */
    public synchronized ConfigVersion writeFile(String path, String text) {
        byte[] content = text.getBytes(UTF_8);
        String hash = MemoryTree.computeHash(content);
        contentByHash.put(hash, content);
        stagedFiles.put(path, new FileInfo(path, hash, false));
        return ConfigVersion.ofBlob(hash);
    }

    public synchronized void deleteFile(String path) {
        stagedFiles.remove(path);
    }

    /** Commits the staged files as the translator would, with a source commit of its own. */
    public DeviceConfigsCommit commitTranslation() {
        return commitFiles(true);
    }

    public DeviceConfigsCommit commitManualEdit() {
        return commitFiles(false);
    }

    private synchronized DeviceConfigsCommit commitFiles(boolean translation) {
        commits.add(new MemoryCommit(commits.size(), clock.instant(), translation, new TreeMap<>(stagedFiles)));
        return commits.getLast();
    }

    public Optional<DeviceConfigsCommit> findTip() {
        return commits.isEmpty() ? Optional.empty() : Optional.of(commits.getLast());
    }

    @Override
    public String getName() {
        return "main";
    }

    @Override
    public String getRootDirectory() {
        return ROOT_DIRECTORY;
    }

    @Override
    public Optional<DeviceConfigsCommit> findCommit(String id) {
        return commits.stream()
                .filter(commit -> commit.getId().equals(id))
                .findFirst()
                .map(DeviceConfigsCommit.class::cast);
    }

    @Override
    public List<DeviceConfigsCommit> getCommitsBetween(DeviceConfigsCommit older, DeviceConfigsCommit newer) {
        return IntStream.rangeClosed(((MemoryCommit) older).index + 1, ((MemoryCommit) newer).index)
                .<DeviceConfigsCommit>mapToObj(commits::get)
                .toList()
                .reversed();
    }

    @Override
    public boolean isAncestor(DeviceConfigsCommit older, DeviceConfigsCommit newer) {
        return ((MemoryCommit) older).index <= ((MemoryCommit) newer).index;
    }

    private final class MemoryCommit implements DeviceConfigsCommit {
        private final int index;
        private final Instant time;
        private final boolean translation;
        private final NavigableMap<String, FileInfo> files;
        private final Map<String, String> hashesByDirectory = new ConcurrentHashMap<>();

        MemoryCommit(int index, Instant time, boolean translation, NavigableMap<String, FileInfo> files) {
            this.index = index;
            this.time = time;
            this.translation = translation;
            this.files = files;
        }

        @Override
        public String getId() {
            return "commit-" + index;
        }

        @Override
        public Instant getTime() {
            return time;
        }

        @Override
        public List<String> getParentIds() {
            return index == 0 ? List.of() : List.of(commits.get(index - 1).getId());
        }

        @Override
        public Optional<String> findSourceCommit() {
            return translation ? Optional.of(index + "-source") : Optional.empty();
        }

        @Override
        public boolean isTranslation() {
            return translation;
        }

        @Override
        public FileInfo findFile(String path) {
            return files.get(path);
        }

        @Override
        public boolean hasDirectory(String directory) {
            return !listFiles(directory).isEmpty();
        }

        @Override
        public List<FileInfo> listFiles(String directory) {
            return List.copyOf(
                    (directory.isEmpty() ? files : files.subMap(directory + '/', directory + (char) ('/' + 1)))
                            .values());
        }

        @Override
        public List<FileInfo> listDirectFiles(String directory) {
            return listFiles(directory).stream()
                    .filter(file -> FileTree.getParentPath(file.path()).equals(directory))
                    .toList();
        }

        @Override
        public List<String> listSubdirectories(String directory) {
            return listFiles(directory).stream()
                    .map(file -> file.path()
                            .substring(FileTree.joinPath(directory, "").length()))
                    .filter(path -> path.contains("/"))
                    .map(path -> path.substring(0, path.indexOf('/')))
                    .distinct()
                    .toList();
        }

        /** As in Git, the hash does not depend on the path of the directory itself. */
        @Override
        public String getDirectoryHash(String directory) {
            return hashesByDirectory.computeIfAbsent(directory, this::computeDirectoryHash);
        }

        private String computeDirectoryHash(String directory) {
            String listing = listFiles(directory).stream()
                    .map(file -> file.path().substring(directory.length()) + " " + file.hash())
                    .collect(Collectors.joining("\n"));
            return MemoryTree.computeHash(listing.getBytes(UTF_8));
        }

        @Override
        public List<String> getPathsChangedSince(DeviceConfigsCommit other, String directory) {
            return Sets.symmetricDifference(Set.copyOf(listFiles(directory)), Set.copyOf(other.listFiles(directory)))
                    .stream()
                    .map(FileInfo::path)
                    .distinct()
                    .sorted()
                    .toList();
        }

        /** As in Git, this reads the content of any commit by its hash. */
        @Override
        public byte[] readBytes(FileInfo file, int maxBytes) {
            byte[] content = contentByHash.get(file.hash());
            return content.length > maxBytes ? null : content;
        }
    }
}
