package dev.configtranslator.git.repository;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Strings;
import com.google.common.collect.Maps;
import com.google.common.hash.Hashing;
import dev.configtranslator.git.transport.FilterUnsupportedException;
import dev.configtranslator.git.transport.TransportExecutor;
import dev.configtranslator.model.error.EnvironmentException;
import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.model.error.SettingException;
import dev.failsafe.Failsafe;
import dev.failsafe.RetryPolicy;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.RefUpdate;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.revwalk.RevWalk;
import org.jspecify.annotations.Nullable;

/**
 * A remote repository and the local cache through which it is read and written. Ref fetches and pushes are
 * serialized, because each may update the tracking refs and the shallow boundary of the cache.
 */
public final class Mirror implements CommitHistory, AutoCloseable {
    private static final String FALLBACK_BRANCH = "main";
    private static final String TRACKING_REF_PREFIX = "refs/seen/";
    private static final Duration PUSH_RETRY_TIMEOUT = Duration.ofMinutes(2);

    private final Remote remote;
    private final TransportExecutor transportExecutor;
    private final CacheDirectoryLock directoryLock;
    private final InstantSource clock;
    private final Object remoteLock = new Object();
    private boolean usePartialClone;
    private CacheRepository cache;
    private volatile @Nullable String mainBranch;

    /** A branch as of one fetch, with the tip hash of every branch of the remote. */
    public record Branch(String name, Snapshot tip, Map<String, String> tipsByBranch) {}

    private Mirror(Remote remote, CacheDirectoryLock directoryLock, boolean usePartialClone, InstantSource clock)
            throws IOException {
        this.clock = clock;
        this.usePartialClone = usePartialClone;
        this.remote = remote;
        this.directoryLock = directoryLock;
        transportExecutor = new TransportExecutor(remote.toString(), remote.uri(), remote.connectionSettings());
        cache = openCache();
    }

    /**
     * With {@code usePartialClone}, intended for callers that read few files, an empty cache fetches blobs on demand if
     * the server supports it. {@code clock} supplies the dates of new commits.
     */
    public static Mirror open(Remote remote, Path cacheDir, boolean usePartialClone, InstantSource clock) {
        try {
            return new Mirror(
                    remote,
                    CacheDirectoryLock.acquireLock(cacheDir, remote),
                    usePartialClone && remote.localGitDirectory() == null,
                    clock);
        } catch (IOException e) {
            throw new EnvironmentException("cannot use the cache; set CACHE_DIR to a writable directory", e);
        }
    }

    private CacheRepository openCache() throws IOException {
        boolean isPartialClone = Files.exists(PartialCloneFetcher.getMarkerPath(directoryLock.directory()));
        if (isPartialClone && !usePartialClone) {
            return recreateCache();
        }
        try {
            var repository = new CacheRepository(directoryLock.directory());
            if (isPartialClone) {
                repository.setBlobFetcher(new PartialCloneFetcher(repository, this::createOperations));
            }
            return repository;
        } catch (IOException | IllegalArgumentException _) {
            return recreateCache();
        }
    }

    private CacheRepository recreateCache() throws IOException {
        directoryLock.deleteDirectory();
        Remote.createRepository(directoryLock.directory()).close();
        return new CacheRepository(directoryLock.directory());
    }

    private RemoteOperations createOperations(Repository repository) {
        return new RemoteOperations(repository, remote, transportExecutor);
    }

    public Remote getRemote() {
        return remote;
    }

    /**
     * Compacts the caches and runs {@code operation}. After a {@link CacheException}, recreates the caches and retries
     * once.
     */
    public static <T> T runWithCacheRecovery(List<Mirror> mirrors, Supplier<T> operation) {
        try {
            try {
                mirrors.forEach(Mirror::compactCache);
                return operation.get();
            } catch (CacheException _) {
                for (Mirror mirror : mirrors) {
                    mirror.cache.close();
                    mirror.cache = mirror.recreateCache();
                    mirror.usePartialClone = false;
                }
                return operation.get();
            }
        } catch (IOException | CacheException e) {
            throw new EnvironmentException(
                    "the cache in "
                            + mirrors.getFirst().directoryLock.directory().getParent() + " failed",
                    e);
        }
    }

    private void compactCache() {
        try {
            if (!Files.isDirectory(directoryLock.directory().resolve("objects/pack"))) {
                throw new IOException("the cache was deleted");
            }
            PackCompactor.compactPacks(cache);
        } catch (IOException e) {
            throw new CacheException(e);
        } catch (UncheckedIOException e) {
            throw new CacheException(requireNonNull(e.getCause()));
        }
    }

    /**
     * Retries {@code attempt}, which returns empty when a concurrent push won, until it returns a result or {@code
     * PUSH_RETRY_TIMEOUT} expires.
     */
    public <T> T retryUntilPushed(Supplier<Optional<T>> attempt) {
        Optional<T> result = attempt.get();
        if (result.isEmpty()) {
            var policy = RetryPolicy.<Optional<T>>builder()
                    .handleIf((outcome, failure) -> failure == null && outcome.isEmpty())
                    .withBackoff(Duration.ofMillis(20), Duration.ofSeconds(1))
                    .withJitter(0.9)
                    .withMaxRetries(-1)
                    .withMaxDuration(PUSH_RETRY_TIMEOUT)
                    .build();
            result = Failsafe.with(policy).get(attempt::get);
        }
        return result.orElseThrow(() -> new EnvironmentException(
                "cannot push to " + remote + ": concurrent pushes updated the branch on every attempt for "
                        + PUSH_RETRY_TIMEOUT.toMinutes() + " minutes; try again"));
    }

    /** Fetches {@code branch}, or the remote's default branch if it is null. */
    public Branch fetchBranch(@Nullable String branch) {
        if (branch != null && !Repository.isValidRefName(Constants.R_HEADS + branch)) {
            throw new SettingException(MessageFormatter.quoteText(branch) + " is not a branch name");
        }
        Function<RemoteOperations.Branches, String> branchSelector = branches ->
                branch != null ? branch : Objects.requireNonNullElse(branches.defaultBranch(), FALLBACK_BRANCH);
        synchronized (remoteLock) {
            try (var walk = new RevWalk(cache)) {
                boolean isCacheEmpty = cache.getRefDatabase()
                        .getRefsByPrefix(TRACKING_REF_PREFIX)
                        .isEmpty();
                boolean isFirstFetch =
                        isCacheEmpty || (branch != null && cache.exactRef(toTrackingRef(branch)) == null);
                RemoteOperations.Branches branches = isCacheEmpty && usePartialClone
                        ? fetchTrees(branchSelector)
                        : createOperations(cache)
                                .fetchBranch(
                                        branchSelector, new RemoteOperations.FetchOptions(isFirstFetch ? 1 : 0, false));
                String name = branchSelector.apply(branches);
                ObjectId tip = branches.tips().get(name);
                var snapshot = new Snapshot(cache, tip == null ? null : walk.parseCommit(tip));
                updateTrackingRef(name, snapshot);
                if (!name.startsWith("status/")) {
                    mainBranch = name;
                }
                return new Branch(name, snapshot, Maps.transformValues(branches.tips(), ObjectId::name));
            } catch (IOException e) {
                throw new CacheException(e);
            }
        }
    }

    private RemoteOperations.Branches fetchTrees(Function<RemoteOperations.Branches, String> branchSelector)
            throws IOException {
        Path markerPath = Files.createDirectories(PartialCloneFetcher.getMarkerPath(directoryLock.directory()));
        var blobFetcher = new PartialCloneFetcher(cache, this::createOperations);
        try (var walk = new RevWalk(cache)) {
            RemoteOperations.Branches branches =
                    createOperations(cache).fetchBranch(branchSelector, new RemoteOperations.FetchOptions(1, true));
            ObjectId tip = branches.tips().get(branchSelector.apply(branches));
            if (tip == null
                    || blobFetcher.fetchAllBlobsIfSmall(walk.parseCommit(tip).getTree())) {
                Files.delete(markerPath);
            } else {
                cache.setBlobFetcher(blobFetcher);
            }
            return branches;
        } catch (FilterUnsupportedException _) {
            Files.delete(markerPath);
            return createOperations(cache).fetchBranch(branchSelector, new RemoteOperations.FetchOptions(1, false));
        }
    }

    /** Fetches the commit for {@code name}, a full ref name or a commit hash. A tag or hash is fetched only once. */
    public Snapshot fetchWithoutHistory(String name) {
        if (!ObjectId.isId(name) && !Repository.isValidRefName(name)) {
            throw new SettingException(MessageFormatter.quoteText(name) + " is neither a ref nor a full commit hash");
        }
        synchronized (remoteLock) {
            try (var walk = new RevWalk(cache)) {
                ObjectId id = ObjectId.isId(name) || name.startsWith(Constants.R_TAGS)
                        ? cache.resolve(toTrackingRef(name))
                        : null;
                id = id != null ? id : createOperations(cache).fetchWithoutHistory(name);
                if (id == null) {
                    throw new SettingException(remote + " has no " + name);
                }
                var snapshot = new Snapshot(cache, walk.parseCommit(id));
                updateTrackingRef(name, snapshot);
                return snapshot;
            } catch (IOException e) {
                throw new CacheException(e);
            }
        }
    }

    /** Returns the branch tip hashes recorded by earlier fetches and pushes. */
    public Set<String> getKnownTips() {
        try {
            return cache.getRefDatabase().getRefsByPrefix(TRACKING_REF_PREFIX).stream()
                    .map(ref -> ObjectId.toString(ref.getObjectId()))
                    .collect(Collectors.toSet());
        } catch (IOException e) {
            throw new CacheException(e);
        }
    }

    private static String toTrackingRef(String name) {
        return TRACKING_REF_PREFIX + Hashing.sha256().hashString(name, UTF_8);
    }

    public PendingCommit beginCommit(Snapshot base) {
        return new PendingCommit(cache, base, clock);
    }

    /**
     * Pushes a commit created by {@link PendingCommit}, without force. Returns false if {@code branch} is no longer at
     * its parent.
     */
    public boolean pushCommit(String branch, Snapshot newCommit) {
        synchronized (remoteLock) {
            try {
                boolean pushed = createOperations(cache)
                        .pushCommit(branch, requireNonNull(newCommit.getCommit()), newCommit.takePushObjects());
                if (pushed) {
                    updateTrackingRef(branch, newCommit);
                }
                return pushed;
            } catch (IOException e) {
                throw new CacheException(e);
            }
        }
    }

    /** Records {@code tip} in a tracking ref, so that the remote does not resend its objects. */
    private void updateTrackingRef(String branch, Snapshot tip) {
        if (!tip.exists()) {
            return;
        }
        try {
            RefUpdate update = cache.updateRef(toTrackingRef(branch));
            update.setNewObjectId(tip.getCommit());
            update.disableRefLog();
            if (update.forceUpdate() == RefUpdate.Result.LOCK_FAILURE) {
                throw new IOException("the cache contains a stale ref lock");
            }
        } catch (IOException e) {
            throw new CacheException(e);
        }
    }

    @Override
    public Optional<Snapshot> findSnapshot(String id) {
        return createCommitGraph(Strings.nullToEmpty(mainBranch)).findSnapshot(id);
    }

    @Override
    public List<CommitMetadata> getCommitsBetween(Snapshot older, Snapshot tip) {
        return createCommitGraph(Strings.nullToEmpty(mainBranch)).getCommitsBetween(older, tip);
    }

    /** Returns the first-parent history of {@code branch}, starting at {@code tip}. Commits are fetched lazily. */
    public Stream<CommitWithParent> streamFirstParentHistory(String branch, Snapshot tip) {
        return createCommitGraph(branch).streamFirstParentHistory(tip);
    }

    private CommitGraph createCommitGraph(String branch) {
        return new CommitGraph(
                cache,
                remoteLock,
                toTrackingRef(branch),
                depth -> Optional.ofNullable(createOperations(cache)
                        .fetchBranch(_ -> branch, new RemoteOperations.FetchOptions(depth, cache.isPartialClone()))
                        .tips()
                        .get(branch)));
    }

    public static CommitMetadata readMetadata(Snapshot tip) {
        return CommitMetadata.of(requireNonNull(tip.getCommit()));
    }

    @Override
    public void close() {
        cache.close();
        try {
            directoryLock.close();
        } catch (IOException e) {
            throw new CacheException(e);
        }
    }
}
