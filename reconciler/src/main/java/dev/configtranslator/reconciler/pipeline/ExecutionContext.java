package dev.configtranslator.reconciler.pipeline;

import java.time.Duration;
import java.time.InstantSource;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * The time and the CPU that all reconciles of a process share. A test can substitute virtual time.
 *
 * @param sleeper blocks the calling thread until {@code clock} has advanced by the given duration
 * @param cpuPermits limits the number of concurrent CPU-bound tasks
 */
public record ExecutionContext(InstantSource clock, Consumer<Duration> sleeper, Semaphore cpuPermits) {
    /**
     * Runs {@code task} when a permit is free. More concurrent CPU-bound tasks than cores would starve the JIT compiler
     * and exhaust the heap.
     */
    public <T> T runCpuBound(Supplier<T> task) {
        return BoundedExecutor.callWithPermit(cpuPermits, task);
    }
}
