package dev.configtranslator.reconciler.pipeline;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.function.Supplier;

/**
 * Processes a list with bounded concurrency. A task that mostly waits for a device runs on a virtual thread. Virtual
 * threads are not preempted, so a task that computes for long, or that pushes to Git, runs on a platform thread:
 * otherwise it would delay the pushes of the journal and make the requests of other tasks miss their deadlines.
 */
public final class BoundedExecutor {

    private BoundedExecutor() {}

    /** Processes every item on a platform thread, even if one fails, and then throws the first failure. */
    public static <T, R> List<R> map(int maxConcurrency, List<T> items, Function<T, R> task) {
        return mapOnVirtualThreads(
                maxConcurrency, items, item -> callOnPlatformThread(() -> task.apply(item)), _ -> {});
    }

    /**
     * Processes every item even if one fails, and then throws the first failure. {@code progressCallback} receives the
     * number of completed items every second, on the calling thread.
     */
    static <T, R> List<R> mapOnVirtualThreads(
            int maxConcurrency, List<T> items, Function<T, R> task, LongConsumer progressCallback) {
        var permits = new Semaphore(maxConcurrency, true);
        List<CompletableFuture<R>> results;
        try (ExecutorService executor = Executors.newVirtualThreadPerTaskExecutor()) {
            results = items.stream()
                    .map(item -> CompletableFuture.supplyAsync(
                            () -> callWithPermit(permits, () -> task.apply(item)), executor))
                    .toList();
            executor.shutdown();
            while (!Uninterruptibles.awaitTerminationUninterruptibly(executor, Duration.ofSeconds(1))) {
                progressCallback.accept(
                        results.stream().filter(CompletableFuture::isDone).count());
            }
        }
        return results.stream().map(BoundedExecutor::awaitResult).toList();
    }

    static <T> T callWithPermit(Semaphore permits, Supplier<T> task) {
        permits.acquireUninterruptibly();
        try {
            return task.get();
        } finally {
            permits.release();
        }
    }

    static <T> T callOnPlatformThread(Supplier<T> task) {
        return awaitResult(
                CompletableFuture.supplyAsync(task, Thread.ofPlatform().name("device-worker")::start));
    }

    private static <T> T awaitResult(CompletableFuture<T> result) {
        try {
            return result.join();
        } catch (CompletionException e) {
            Throwables.throwIfUnchecked(result.exceptionNow());
            throw e;
        }
    }
}
