package dev.configtranslator.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Checks that links between the pages, and page paths in source files, name a file and a heading that exist. */
class DocumentationLinksTest {
    private static final Path PROJECT_ROOT = Path.of(System.getProperty("project.root"));
    private static final Path DOCS_DIRECTORY = PROJECT_ROOT.resolve("docs");
    /** Names of Git metadata and of the directories in {@code .gitignore}. */
    private static final Pattern UNTRACKED_NAME = Pattern.compile("\\.git|\\.idea|target|tools|work|clab-.*");

    private static final Pattern CODE_BLOCK = Pattern.compile("(?ms)^ *```.*?^ *```");
    private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.+)$");
    private static final Pattern RELATIVE_LINK = Pattern.compile("]\\((?!\\w+:)([^)\\s]+)\\)");
    private static final Pattern DOCS_PATH = Pattern.compile("(?<![\\w/.-])(docs/[\\w/-]+\\.\\w+(?:#[\\w-]+)?)");

    @Test
    void relativeLinksResolve() throws IOException {
        List<Path> pages = new ArrayList<>(listFiles(DOCS_DIRECTORY));
        pages.removeIf(file -> !file.toString().endsWith(".md"));
        assertThat(pages).isNotEmpty();
        pages.add(PROJECT_ROOT.resolve("README.md"));

        List<String> brokenLinks = new ArrayList<>();
        for (Path page : pages) {
            findBrokenLinks(page).forEach(link -> brokenLinks.add(PROJECT_ROOT.relativize(page) + ": " + link));
        }
        assertThat(brokenLinks).isEmpty();
    }

    @Test
    void docsPathsInSourceFilesExist() throws IOException {
        int pathCount = 0;
        List<String> missingPaths = new ArrayList<>();
        for (Path file : listFiles(PROJECT_ROOT)) {
            // ISO 8859-1 decodes any bytes, so binary files need no special case.
            for (String path : findMatches(DOCS_PATH, Files.readString(file, ISO_8859_1))) {
                pathCount++;
                if (!targetExists(PROJECT_ROOT.resolve("README.md"), path)) {
                    missingPaths.add(PROJECT_ROOT.relativize(file) + ": " + path);
                }
            }
        }
        assertThat(pathCount).isPositive();
        assertThat(missingPaths).isEmpty();
    }

    @Test
    void reportsMissingFilesAndAnchors(@TempDir Path directory) throws IOException {
        Files.writeString(directory.resolve("other.md"), "# The `--full` flag, again\n```sh\n# Comment\n```\n");
        Path page = Files.writeString(directory.resolve("page.md"), """
                # Title
                [a](#title) [b](other.md#the---full-flag-again) [c](https://example.com/missing.md)
                [d](missing.md) [e](#missing) [f](other.md#comment)
                """);

        assertThat(findBrokenLinks(page)).containsExactly("missing.md", "#missing", "other.md#comment");
    }

    private static List<String> findBrokenLinks(Path page) throws IOException {
        List<String> brokenLinks = new ArrayList<>();
        for (String link : findMatches(RELATIVE_LINK, readWithoutCodeBlocks(page))) {
            if (!targetExists(page, link)) {
                brokenLinks.add(link);
            }
        }
        return brokenLinks;
    }

    private static boolean targetExists(Path page, String link) throws IOException {
        String[] pathAndAnchor = link.split("#", 2);
        Path target = pathAndAnchor[0].isEmpty() ? page : page.resolveSibling(pathAndAnchor[0]);
        return Files.exists(target)
                && (pathAndAnchor.length == 1 || readAnchors(target).contains(pathAndAnchor[1]));
    }

    /** Returns the anchor that GitHub derives from each heading of {@code page}. */
    private static List<String> readAnchors(Path page) throws IOException {
        return findMatches(HEADING, readWithoutCodeBlocks(page)).stream()
                .map(heading -> heading.toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\w -]", "")
                        .replace(' ', '-'))
                .toList();
    }

    private static String readWithoutCodeBlocks(Path page) throws IOException {
        return CODE_BLOCK.matcher(Files.readString(page)).replaceAll("");
    }

    private static List<String> findMatches(Pattern pattern, String text) {
        return pattern.matcher(text).results().map(match -> match.group(1)).toList();
    }

    private static List<Path> listFiles(Path root) throws IOException {
        List<Path> files = new ArrayList<>();
        Files.walkFileTree(root, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path directory, BasicFileAttributes attributes) {
                return directory.equals(root) || !isUntracked(directory)
                        ? FileVisitResult.CONTINUE
                        : FileVisitResult.SKIP_SUBTREE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                if (attributes.isRegularFile() && !isUntracked(file)) {
                    files.add(file);
                }
                return FileVisitResult.CONTINUE;
            }
        });
        return files;
    }

    private static boolean isUntracked(Path path) {
        return UNTRACKED_NAME.matcher(path.getFileName().toString()).matches();
    }
}
