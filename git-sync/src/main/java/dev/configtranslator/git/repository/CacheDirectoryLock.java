package dev.configtranslator.git.repository;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * An exclusive lock on a cache directory. Processes that share CACHE_DIR each lock the first free directory, so none
 * blocks, and the operating system releases the lock when a process exits.
 */
record CacheDirectoryLock(Path directory, FileLock lock) implements AutoCloseable {
    // Closing any channel of a file releases this process's lock on it, so a lock file in use is never opened again.
    private static final Set<Path> LOCKED_DIRECTORIES = ConcurrentHashMap.newKeySet();
    private static final int NAME_LENGTH = 16;

    static CacheDirectoryLock acquireLock(Path cacheDir, Remote remote) throws IOException {
        Path repositoriesDirectory =
                Files.createDirectories(cacheDir.resolve("git")).toRealPath();
        String name = Hashing.sha256()
                .hashString(remote.setting() + remote.uri(), UTF_8)
                .toString()
                .substring(0, NAME_LENGTH);
        for (int index = 0; ; index++) {
            Path directory = repositoriesDirectory.resolve(name + "-" + index);
            FileLock lock = LOCKED_DIRECTORIES.add(directory) ? tryLock(directory) : null;
            if (lock != null) {
                return new CacheDirectoryLock(directory, lock);
            }
        }
    }

    private static @Nullable FileLock tryLock(Path directory) throws IOException {
        FileLock lock = null;
        try {
            FileChannel channel =
                    FileChannel.open(Path.of(directory + ".lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            lock = channel.tryLock();
            if (lock == null) {
                channel.close();
            }
            return lock;
        } finally {
            if (lock == null) {
                LOCKED_DIRECTORIES.remove(directory);
            }
        }
    }

    void deleteDirectory() throws IOException {
        if (Files.exists(directory)) {
            MoreFiles.deleteRecursively(directory, RecursiveDeleteOption.ALLOW_INSECURE);
        }
    }

    @Override
    public void close() throws IOException {
        lock.channel().close();
        LOCKED_DIRECTORIES.remove(directory);
    }
}
