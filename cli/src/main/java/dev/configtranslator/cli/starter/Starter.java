package dev.configtranslator.cli.starter;

import dev.configtranslator.core.source.RepositoryLayout;
import dev.configtranslator.model.error.EnvironmentException;
import dev.configtranslator.model.file.MemoryTree;
import dev.configtranslator.model.yang.YangFiles;
import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Reads the starter services repository: the files of {@code examples/}, packaged as class path resources. */
public final class Starter {
    private static final String RESOURCE_DIRECTORY = "examples";

    private Starter() {}

    public static SortedMap<String, byte[]> readFiles() {
        try {
            Path codeSourcePath = Path.of(Starter.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
            if (Files.isDirectory(codeSourcePath)) {
                return readFilesRecursively(codeSourcePath.resolve(RESOURCE_DIRECTORY));
            }
            try (FileSystem jar = FileSystems.newFileSystem(codeSourcePath)) {
                return readFilesRecursively(jar.getPath(RESOURCE_DIRECTORY));
            }
        } catch (IOException | URISyntaxException e) {
            throw new EnvironmentException("cannot read the starter from the program's class path", e);
        }
    }

    public static YangFiles readYangFiles() {
        return YangFiles.fromTree(new MemoryTree(readFiles()), RepositoryLayout.YANG_DIRECTORY);
    }

    private static SortedMap<String, byte[]> readFilesRecursively(Path root) throws IOException {
        var files = new TreeMap<String, byte[]>();
        try (Stream<Path> paths = Files.walk(root)) {
            for (Path file : paths.filter(Files::isRegularFile).toList()) {
                files.put(root.relativize(file).toString().replace(File.separatorChar, '/'), Files.readAllBytes(file));
            }
        }
        return files;
    }
}
