package dev.configtranslator.git.repository;

import dev.configtranslator.fixtures.GitRepositoryFixture;
import dev.configtranslator.fixtures.GitServerFixture;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Opens mirrors of the repositories of {@link #git}, and closes them all. */
final class MirrorFixture implements AutoCloseable {
    final GitRepositoryFixture git;
    final GitServerFixture server;
    final Path cacheDirectory;

    private final List<Mirror> mirrors = new ArrayList<>();

    MirrorFixture(Path directory) {
        git = new GitRepositoryFixture(directory);
        server = new GitServerFixture(directory);
        cacheDirectory = directory.resolve("cache");
    }

    static Remote createRemote(Object location) {
        return Remote.of("REPO_PATH", location.toString(), GitConnectionSettings.NONE);
    }

    /** Opens a mirror of {@code location}, a path or a URL, in a cache repository that no open mirror uses. */
    Mirror openMirror(Object location) {
        return openMirror(createRemote(location), false);
    }

    Mirror openMirror(Remote remote, boolean usePartialClone) {
        mirrors.add(Mirror.open(remote, cacheDirectory, usePartialClone, InstantSource.system()));
        return mirrors.getLast();
    }

    void closeMirrors() {
        mirrors.forEach(Mirror::close);
        mirrors.clear();
    }

    /** Commits {@code text} as the file {@code path} in the services repository, and returns the commit id. */
    String pushFile(String path, String text) {
        git.writeFile(path, text);
        return git.commitAndPush();
    }

    static Snapshot createCommit(Mirror mirror, Snapshot base, Map<String, String> textsByPath) {
        try (PendingCommit pendingCommit = mirror.beginCommit(base)) {
            textsByPath.forEach(pendingCommit.getEdits()::writeText);
            return pendingCommit.createCommit("Change\n");
        }
    }

    /** Fetches {@code branch}, and returns whether a commit of {@code textsByPath} on its tip was pushed. */
    static boolean pushFiles(Mirror mirror, String branch, Map<String, String> textsByPath) {
        return mirror.pushCommit(
                branch, createCommit(mirror, mirror.fetchBranch(branch).tip(), textsByPath));
    }

    static String readText(Snapshot snapshot, String path) {
        return snapshot.readText(snapshot.findFile(path));
    }

    /** Fetches main and reads the file {@code path}, with cache recovery. */
    static String fetchText(Mirror mirror, String path) {
        return Mirror.runWithCacheRecovery(
                List.of(mirror), () -> readText(mirror.fetchBranch("main").tip(), path));
    }

    @Override
    public void close() {
        closeMirrors();
        server.close();
        git.close();
    }
}
