package dev.configtranslator.model.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import com.google.common.io.ByteSource;
import com.google.common.io.MoreFiles;
import dev.configtranslator.model.error.EnvironmentException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A {@link FileTree} backed by a directory on disk. */
public final class DirectoryTree implements FileTree {
    private final Path root;
    private final Map<String, Optional<FileInfo>> filesByPath = new ConcurrentHashMap<>();

    public DirectoryTree(Path root) {
        this.root = root;
    }

    @Override
    public @Nullable FileInfo findFile(String path) {
        return filesByPath
                .computeIfAbsent(path, _ -> Optional.ofNullable(readFileInfo(path)))
                .orElse(null);
    }

    private @Nullable FileInfo readFileInfo(String path) {
        Path file = root.resolve(path);
        try {
            if (Files.isSymbolicLink(file)) {
                return new FileInfo(path, Files.readSymbolicLink(file).toString(), true);
            }
            return Files.isRegularFile(file) ? new FileInfo(path, computeGitBlobHash(file), false) : null;

        } catch (IOException e) {
            throw new EnvironmentException("cannot read " + file, e);
        }
    }

    /** Returns the target of {@code link} as a regular file at the link's path. */
    public FileInfo followLink(FileInfo link) {
        Path file = root.resolve(link.path());
        try {
            return new FileInfo(link.path(), computeGitBlobHash(file), false);
        } catch (IOException e) {
            throw new EnvironmentException("cannot read " + file, e);
        }
    }

    /** Uses Git's blob hash, so that an already translated file is recognized as unchanged. */
    @SuppressWarnings("deprecation") // Git requires SHA-1.
    private static String computeGitBlobHash(Path file) throws IOException {
        ByteSource header = ByteSource.wrap(("blob " + Files.size(file) + "\0").getBytes(UTF_8));
        return ByteSource.concat(header, MoreFiles.asByteSource(file))
                .hash(Hashing.sha1())
                .toString();
    }

    @Override
    public boolean hasDirectory(String directory) {
        return Files.isDirectory(root.resolve(directory));
    }

    @Override
    public List<FileInfo> listFiles(String directory) {
        var files = new ArrayList<FileInfo>();
        if (hasDirectory(directory)) {
            collectFiles(directory, files);
        }
        return files;
    }

    private void collectFiles(String directory, List<FileInfo> files) {
        try (Stream<Path> children = Files.list(root.resolve(directory))) {
            for (Path child : children.sorted().toList()) {
                String path = FileTree.joinPath(directory, child.getFileName().toString());
                FileInfo file = findFile(path);
                if (file != null) {
                    files.add(file);
                } else if (Files.isDirectory(child) && !child.endsWith(".git")) {
                    collectFiles(path, files);
                }
            }
        } catch (IOException e) {
            throw new EnvironmentException("cannot list " + root.resolve(directory), e);
        }
    }

    @Override
    public byte @Nullable [] readBytes(FileInfo file, int maxBytes) {
        Path path = root.resolve(file.path());
        try {
            return Files.size(path) > maxBytes ? null : Files.readAllBytes(path);
        } catch (IOException e) {
            throw new EnvironmentException("cannot read " + path, e);
        }
    }
}
