package dev.configtranslator.git.repository;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Sets;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.configtranslator.git.transport.TransportExecutor;
import dev.configtranslator.model.error.EnvironmentException;
import dev.configtranslator.model.error.MessageFormatter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.eclipse.jgit.errors.LockFailedException;
import org.eclipse.jgit.errors.TransportException;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.NullProgressMonitor;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectIdRef;
import org.eclipse.jgit.lib.Ref;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.revwalk.RevCommit;
import org.eclipse.jgit.transport.FetchConnection;
import org.eclipse.jgit.transport.FilterSpec;
import org.eclipse.jgit.transport.PackLock;
import org.eclipse.jgit.transport.RefSpec;
import org.eclipse.jgit.transport.RemoteRefUpdate;
import org.eclipse.jgit.transport.Transport;
import org.jspecify.annotations.Nullable;

/** The fetch and push operations between a cache and its remote. An {@link IOException} is a failure of the cache. */
record RemoteOperations(Repository cache, Remote remote, TransportExecutor transportExecutor) {
    /** The time allowed for a concurrent push to update the branch after this push was rejected. */
    private static final Duration CONCURRENT_PUSH_GRACE_PERIOD = Duration.ofMillis(500);

    /** The remote's branch tips by name, and its default branch, or null if that cannot be determined. */
    record Branches(
            SortedMap<String, ObjectId> tips, @Nullable String defaultBranch) {}

    /**
     * The extent of a fetch.
     *
     * @param depth the number of commits to fetch from the tip; 0 for all new commits
     * @param treesOnly whether to omit blobs
     */
    record FetchOptions(int depth, boolean treesOnly) {
        static final FetchOptions ALL_NEW_COMMITS = new FetchOptions(0, false);
    }

    /**
     * Lists the remote's branches, and fetches the one that {@code branchSelector} returns if it exists and its tip is
     * not cached or the depth is greater than 1.
     */
    Branches fetchBranch(Function<Branches, String> branchSelector, FetchOptions options) throws IOException {
        return transportExecutor.executeOperation(cache, "cannot fetch", transport -> {
            boolean hasWorkTree = false;
            boolean shallow = false;
            Path localGitDirectory = remote.localGitDirectory();
            if (localGitDirectory != null) {
                try (Repository localRepository = Remote.openRepository(localGitDirectory)) {
                    hasWorkTree = !localRepository.isBare();
                    shallow = !localRepository
                            .getObjectDatabase()
                            .getShallowCommits()
                            .isEmpty();
                }
            }
            if (options.treesOnly()) {
                transport.setFilterSpec(FilterSpec.fromFilterLine("blob:none"));
            }
            transport.setFetchThin(acceptsThinPack());
            if (options.depth() > 0 || shallow) {
                transport.setDepth(shallow ? 1 : options.depth());
            }
            try (FetchConnection connection = transport.openFetch(
                    List.of(new RefSpec(Constants.R_HEADS + "*:" + Constants.R_HEADS + "*")), Constants.HEAD)) {
                Branches branches = readBranches(connection, hasWorkTree);
                downloadRef(
                        connection,
                        connection.getRef(Constants.R_HEADS + branchSelector.apply(branches)),
                        options.depth() > 1);
                return branches;
            }
        });
    }

    /** Fetches blobs or trees by id. */
    void fetchObjects(Collection<ObjectId> ids) throws IOException {
        transportExecutor.executeOperation(cache, "cannot fetch", transport -> {
            transport.setFetchThin(false);
            try (FetchConnection connection = transport.openFetch(List.of(new RefSpec(Constants.HEAD)))) {
                downloadRefs(
                        connection,
                        ids.stream()
                                .<Ref>map(id -> new ObjectIdRef.Unpeeled(Ref.Storage.NETWORK, id.name(), id))
                                .toList());
                return ids;
            }
        });
    }

    /** Fetches one ref or commit hash at depth 1. Returns null if the remote has no such ref. */
    @Nullable
    ObjectId fetchWithoutHistory(String name) throws IOException {
        return transportExecutor
                .executeOperation(cache, "cannot fetch " + name + " from", transport -> {
                    transport.setDepth(1);
                    transport.setFetchThin(acceptsThinPack());
                    try (FetchConnection connection = transport.openFetch(List.of(new RefSpec(name)))) {
                        Ref requestedRef = ObjectId.isId(name)
                                ? new ObjectIdRef.Unpeeled(Ref.Storage.NETWORK, name, ObjectId.fromString(name))
                                : connection.getRef(name);
                        downloadRef(connection, requestedRef, false);
                        return Optional.ofNullable(requestedRef).map(Ref::getObjectId);
                    }
                })
                .orElse(null);
    }

    /** A thin pack has deltas against blobs that a partial clone may lack. */
    private boolean acceptsThinPack() {
        return !(cache instanceof CacheRepository cacheRepository && cacheRepository.isPartialClone());
    }

    private void downloadRef(FetchConnection connection, @Nullable Ref requestedRef, boolean evenIfCached)
            throws IOException {
        if (requestedRef != null
                && (evenIfCached || !cache.getObjectDatabase().has(requireNonNull(requestedRef.getObjectId())))) {
            downloadRefs(connection, List.of(requestedRef));
        }
    }

    private static void downloadRefs(FetchConnection connection, List<Ref> requestedRefs) throws IOException {
        connection.fetch(NullProgressMonitor.INSTANCE, requestedRefs, Set.of());
        for (PackLock lock : connection.getPackLocks()) {
            lock.unlock();
        }
    }

    private static Branches readBranches(FetchConnection connection, boolean hasWorkTree) {
        var tips = new TreeMap<String, ObjectId>();
        for (Ref ref : connection.getRefs()) {
            if (ref.getName().startsWith(Constants.R_HEADS) && ref.getObjectId() != null) {
                tips.put(ref.getName().substring(Constants.R_HEADS.length()), ref.getObjectId());
            }
        }
        if (hasWorkTree) {
            // The HEAD of a work tree is the user's current branch, not the default branch.
            Set<String> candidateBranches = Sets.filter(tips.keySet(), name -> !name.startsWith("status/"));
            Optional<String> conventionalBranch = Stream.of("main", "master")
                    .filter(candidateBranches::contains)
                    .findFirst();
            return new Branches(
                    tips,
                    conventionalBranch.orElse(
                            candidateBranches.size() == 1
                                    ? candidateBranches.iterator().next()
                                    : null));
        }
        Ref head = connection.getRef(Constants.HEAD);
        boolean isSymbolicHead = head != null && head.isSymbolic() && head.getObjectId() != null;
        return new Branches(
                tips,
                isSymbolicHead
                        ? Repository.shortenRefName(
                                requireNonNull(head).getTarget().getName())
                        : null);
    }

    /**
     * Updates {@code branch} from the parent of {@code newCommit} to {@code newCommit}. Returns false if another writer
     * updated it first.
     */
    boolean pushCommit(String branch, RevCommit newCommit, PushObjectSet pushObjects) throws IOException {
        ObjectId expected = newCommit.getParentCount() == 0 ? ObjectId.zeroId() : newCommit.getParent(0);
        PushOutcome outcome = transportExecutor.executeOperation(
                cache,
                "cannot push to",
                transport -> sendPush(transport, Constants.R_HEADS + branch, expected, newCommit, pushObjects));
        if (outcome.rejectionMessage().isEmpty()) {
            return outcome.succeeded();
        }
        // Servers report a concurrent update with varying messages, so the branch tip is checked instead.
        for (Duration delay : List.of(Duration.ZERO, CONCURRENT_PUSH_GRACE_PERIOD)) {
            Uninterruptibles.sleepUninterruptibly(delay);
            if (!expected.equals(fetchBranch(_ -> "", FetchOptions.ALL_NEW_COMMITS)
                    .tips()
                    .getOrDefault(branch, ObjectId.zeroId()))) {
                return false;
            }
        }
        throw new EnvironmentException(remote + " rejected the push to " + branch + ": "
                + remote.connectionSettings()
                        .maskCredentials(MessageFormatter.toSingleLine(outcome.rejectionMessage())));
    }

    /**
     * The outcome of a push. {@code rejectionMessage} is the remote's message, or empty if the push succeeded or is
     * known to have lost a race.
     */
    private record PushOutcome(boolean succeeded, String rejectionMessage) {}

    private PushOutcome sendPush(
            Transport transport, String ref, ObjectId expected, RevCommit newCommit, PushObjectSet pushObjects)
            throws IOException {
        Path localGitDirectory = remote.localGitDirectory();
        if (localGitDirectory != null) {
            try (Repository localRepository = Remote.openRepository(localGitDirectory)) {
                tryCompactPacks(localRepository);
                if (CheckedOutBranch.isCheckedOut(localRepository, ref)) {
                    return new PushOutcome(
                            CheckedOutBranch.advanceBranch(cache, localRepository, ref, expected, newCommit), "");
                }
            } catch (LockFailedException e) {
                return new PushOutcome(false, MessageFormatter.describeRootCause(e));
            }
        }
        var update = new RemoteRefUpdate(cache, newCommit.name(), newCommit, ref, false, null, expected);
        String serverMessages;
        try {
            serverMessages = CacheRepository.runWithPushObjects(
                            pushObjects, () -> transport.push(NullProgressMonitor.INSTANCE, List.of(update)))
                    .getMessages();
        } catch (TransportException e) {
            if (localGitDirectory == null) {
                throw e;
            }
            // A local repository may abort the connection in cases where a server would reject the push.
            return new PushOutcome(false, MessageFormatter.describeRootCause(e));
        }
        return switch (update.getStatus()) {
            case OK -> new PushOutcome(true, "");
            // UP_TO_DATE means another writer pushed an identical commit, so this push provides no mutual exclusion.
            case UP_TO_DATE, REJECTED_NONFASTFORWARD, REJECTED_REMOTE_CHANGED -> new PushOutcome(false, "");
            default ->
                new PushOutcome(
                        false,
                        Objects.requireNonNullElse(
                                        update.getMessage(), update.getStatus().name()) + " " + serverMessages);
        };
    }

    /** Compacts the packs that pushes add to a local repository, which has no server-side maintenance. */
    private static void tryCompactPacks(Repository localRepository) {
        try {
            PackCompactor.compactPacks(localRepository);
        } catch (IOException | UncheckedIOException _) {
            // Another writer merged the same packs first. This is safe: a pack is deleted only after its replacement
            // exists.
            localRepository.getObjectDatabase().close();
        }
    }
}
