package dev.configtranslator.model.file;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/**
 * Writes a file atomically: a reader sees either the old or the new content. Only the file's owner has read permission.
 */
public final class AtomicFile {
    private AtomicFile() {}

    public static void write(Path file, byte[] content) throws IOException {
        Path directory =
                Files.createDirectories(requireNonNull(file.toAbsolutePath().getParent()));
        Path temporaryFile = Files.createTempFile(directory, ".", ".partial");
        try {
            Files.move(Files.write(temporaryFile, content), file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(temporaryFile);
        }
    }
}
