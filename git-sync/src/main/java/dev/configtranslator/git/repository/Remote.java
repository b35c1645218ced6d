package dev.configtranslator.git.repository;

import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import dev.configtranslator.model.error.EnvironmentException;
import dev.configtranslator.model.error.SettingException;
import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.lib.RepositoryCache;
import org.eclipse.jgit.storage.file.FileRepositoryBuilder;
import org.eclipse.jgit.transport.URIish;
import org.eclipse.jgit.util.FS;
import org.jspecify.annotations.Nullable;

/**
 * A repository specified by a setting. A clone resolves to its origin, or to itself if it has none.
 *
 * @param setting the name of the variable, for messages
 * @param uri the URI without credentials
 * @param localGitDirectory its Git directory if it is on this machine, otherwise null
 */
public record Remote(
        String setting, URIish uri, @Nullable Path localGitDirectory, GitConnectionSettings connectionSettings) {
    private static final Pattern MALFORMED_URL_PATTERN =
            Pattern.compile("(?!(https?|ssh|git|file)://)([^/@]*://|(?i:https?)[:;/]+[^/]*@|(?i:https?):)");

    public static Remote of(String setting, String location, GitConnectionSettings connectionSettings) {
        IsolatedSystemReader.install();
        return resolveLocation(setting, location.strip(), Path.of(""), connectionSettings, true);
    }

    private static Remote resolveLocation(
            String setting,
            String location,
            Path baseDirectory,
            GitConnectionSettings connectionSettings,
            boolean followOrigin) {
        try {
            if (MALFORMED_URL_PATTERN.matcher(location).lookingAt()) {
                throw new SettingException(
                        setting
                                + " must start with https://, http://, ssh://, git:// or file://, or be a path or user@host:path");
            }
            URIish uri = new URIish(location);
            if (location.contains("://")
                    && (uri.getScheme() == null
                            || (uri.getHost() == null && !uri.getScheme().equals("file")))) {
                throw new SettingException(
                        setting + " is not a valid URL; percent-encode a password in it, or set GIT_PASSWORD");
            }
            if (uri.getHost() != null && !Files.exists(baseDirectory.resolve(location))) {
                return createNetworkRemote(setting, uri, connectionSettings);
            }
            Path path = baseDirectory
                    .resolve("file".equals(uri.getScheme()) ? uri.getPath() : location)
                    .toAbsolutePath();
            File gitDir = findGitDirectory(path);

            if (gitDir == null) {
                throw new EnvironmentException(setting + ": " + (location.contains("@") ? "this" : path.normalize())
                        + " is not a Git repository");
            }
            try (Repository repository = openRepository(gitDir.toPath())) {
                String origin = repository.getConfig().getString("remote", "origin", "url");
                if (followOrigin && !repository.isBare() && origin != null) {
                    return resolveLocation(
                            setting, origin, repository.getWorkTree().toPath(), connectionSettings, false);
                }
                Path commonDirectory = repository.getCommonDirectory().toPath().toRealPath();
                return new Remote(
                        setting, new URIish().setPath(commonDirectory.toString()), commonDirectory, connectionSettings);
            }
        } catch (URISyntaxException | InvalidPathException _) {
            // The location may contain a token, so the message omits it.
            throw new SettingException(setting + " is neither a URL nor a path");
        } catch (IOException e) {
            throw new EnvironmentException(setting + ": cannot open the repository", e);
        }
    }

    /** Returns null if {@code path} is neither a repository nor the root of a work tree. */
    static @Nullable File findGitDirectory(Path path) throws IOException {
        return Files.isRegularFile(path.resolve(".git"))
                ? new FileRepositoryBuilder().setWorkTree(path.toFile()).setup().getGitDir()
                : RepositoryCache.FileKey.resolve(path.toFile(), FS.DETECTED);
    }

    /**
     * Moves credentials from {@code uri} into the connection settings, because JGit includes URLs in its error
     * messages.
     */
    private static Remote createNetworkRemote(String setting, URIish uri, GitConnectionSettings connectionSettings) {
        boolean isHttp = Strings.nullToEmpty(uri.getScheme()).startsWith("http");
        if (isHttp && CharMatcher.anyOf("@?").matchesAnyOf(uri.getHost() + Strings.nullToEmpty(uri.getRawPath()))) {
            throw new SettingException(
                    setting + " has @ or ? after its host; percent-encode a password in the URL, or set GIT_PASSWORD");
        }
        if (!isHttp || uri.getUser() == null) {
            return new Remote(setting, uri.setPass(null), null, connectionSettings);
        }
        GitConnectionSettings settingsWithCredentials = connectionSettings.withCredentials(
                uri.getUser(), uri.getPass() != null ? uri.getPass() : connectionSettings.password());
        return new Remote(setting, uri.setUser(null).setPass(null), null, settingsWithCredentials);
    }

    /** Creates an empty bare repository in {@code directory}. */
    public static Remote createBare(String setting, Path directory) throws IOException {
        IsolatedSystemReader.install();
        createRepository(directory).close();
        return of(setting, directory.toString(), GitConnectionSettings.NONE);
    }

    static Repository createRepository(Path gitDir) throws IOException {
        Repository repository =
                new FileRepositoryBuilder().setGitDir(gitDir.toFile()).setBare().build();
        repository.create(true);
        return repository;
    }

    static Repository openRepository(Path gitDir) throws IOException {
        return new FileRepositoryBuilder()
                .setGitDir(gitDir.toFile())
                .setMustExist(true)
                .build();
    }

    @Override
    public String toString() {
        return setting + " (" + uri + ")";
    }
}
