package dev.configtranslator.application.command;

import static dev.configtranslator.application.command.RepositoryTranslatorFixture.TUNNEL_FILE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.configtranslator.fixtures.TestPaths;
import dev.configtranslator.model.file.DirectoryTree;
import dev.configtranslator.model.file.FileInfo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CompiledSchemaStoreTest {
    private static final String SCHEMA_DIRECTORY = "translator-db/yang";

    @AutoClose
    private RepositoryTranslatorFixture fixture;

    @BeforeEach
    void translateWithSchemaOfServicesRepository(@TempDir Path directory) {
        fixture = new RepositoryTranslatorFixture(directory);
        fixture.yangDirectory = null;
        fixture.pushAndTranslate();
    }

    private List<String> listCompiledSchemaFiles() {
        return fixture.git.readDeviceConfigsFiles("main", SCHEMA_DIRECTORY).keySet().stream()
                .map(name -> SCHEMA_DIRECTORY + "/" + name)
                .toList();
    }

    @Test
    void ignoresCorruptedCompiledSchemaAndReplacesItWhenYangChanges() {
        List<String> originalFiles = listCompiledSchemaFiles();
        fixture.git.writeDeviceConfigsFiles(Map.of(originalFiles.getFirst(), "damaged"));
        fixture.git.replaceInFile(TUNNEL_FILE, "desc1", "desc2");
        fixture.useEmptyCache();
        assertThat(fixture.pushAndTranslate().formatSummary()).isEqualTo("1 changed");

        fixture.git.writeFile("yang/more.yang", "module more { namespace urn:more; prefix m; }");
        fixture.pushAndTranslate();

        assertThat(listCompiledSchemaFiles()).hasSameSizeAs(originalFiles).doesNotContainAnyElementsOf(originalFiles);
    }

    @Test
    void replacesCompiledSchemaOfOlderVersionInNextCommit() {
        String currentFile = listCompiledSchemaFiles().getFirst();
        String staleFile = currentFile.replaceFirst("/yang/\\d+-", "/yang/6-");
        fixture.git.deleteDeviceConfigsFiles(currentFile::equals);
        fixture.git.writeDeviceConfigsFiles(Map.of(staleFile, "another format"));
        fixture.useEmptyCache();

        fixture.assertUpToDate(true);
        assertThat(listCompiledSchemaFiles()).containsExactly(staleFile);

        fixture.git.replaceInFile(TUNNEL_FILE, "desc1", "desc2");
        fixture.pushAndTranslate();
        assertThat(listCompiledSchemaFiles()).containsExactly(currentFile);
    }

    @Test
    void rendersNothingWhenSameSchemaIsLoadedFromOtherDirectory() throws IOException {
        Path symlinkDirectory = Files.createDirectory(fixture.directory.resolve("links"));
        for (FileInfo file : new DirectoryTree(TestPaths.STARTER_YANG).listFiles("")) {
            Files.createSymbolicLink(
                    symlinkDirectory.resolve(file.path()), TestPaths.STARTER_YANG.resolve(file.path()));
        }

        for (Path yangDirectory : List.of(TestPaths.STARTER_YANG, symlinkDirectory)) {
            fixture.yangDirectory = yangDirectory;
            fixture.git.writeFile("notes.txt", yangDirectory.toString());
            assertThat(fixture.pushAndTranslate().renderCount()).isZero();
        }
    }
}
