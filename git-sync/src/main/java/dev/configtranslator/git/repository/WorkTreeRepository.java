package dev.configtranslator.git.repository;

import dev.configtranslator.model.error.EnvironmentException;
import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.model.error.SettingException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.eclipse.jgit.errors.RevisionSyntaxException;
import org.eclipse.jgit.lib.Constants;
import org.jspecify.annotations.Nullable;

/** Read-only access to the repository of a user's work tree. */
public final class WorkTreeRepository implements AutoCloseable {
    private final CacheRepository repository;

    private WorkTreeRepository(CacheRepository repository) {
        this.repository = repository;
    }

    /** Returns null if {@code directory} is not the root of a Git repository. */
    public static @Nullable WorkTreeRepository open(Path directory) {
        IsolatedSystemReader.install();
        try {
            File gitDir = Remote.findGitDirectory(directory.toAbsolutePath());
            return gitDir == null ? null : new WorkTreeRepository(new CacheRepository(gitDir.toPath()));
        } catch (IOException e) {
            throw new EnvironmentException("cannot open the repository in " + directory, e);
        }
    }

    /** Resolves {@code revision} to a commit, using Git's revision syntax. */
    public Optional<Snapshot> resolveRevision(String revision) {
        try {
            return Optional.ofNullable(repository.resolve(revision + "^{commit}"))
                    .flatMap(id -> getHistory().findSnapshot(id.name()));
        } catch (IOException | RevisionSyntaxException e) {
            throw new SettingException(MessageFormatter.quoteText(revision) + " does not resolve to a single commit: "
                    + MessageFormatter.describeRootCause(e));
        }
    }

    public boolean isShallow() {
        return new File(repository.getCommonDirectory(), Constants.SHALLOW).exists();
    }

    public CommitHistory getHistory() {
        return new CommitGraph(repository, this, Constants.HEAD, _ -> Optional.empty());
    }

    @Override
    public void close() {
        repository.close();
    }
}
