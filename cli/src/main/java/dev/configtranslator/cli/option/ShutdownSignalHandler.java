package dev.configtranslator.cli.option;

import com.google.common.util.concurrent.Uninterruptibles;
import java.util.concurrent.CountDownLatch;

/**
 * Runs a task that returns when its thread is interrupted. On SIGTERM or SIGINT, a shutdown hook interrupts the thread,
 * waits for the task, and halts the process with exit code 0.
 */
public final class ShutdownSignalHandler {
    private static final ScopedValue<Boolean> HOOK_INSTALLED = ScopedValue.newInstance();

    private ShutdownSignalHandler() {}

    /** A task that returns an exit code. */
    public interface InterruptibleTask {
        int run() throws InterruptedException;
    }

    /**
     * Runs {@code task}. A nested call installs no second hook, so the process exits only after the outermost task has
     * finished its cleanup.
     */
    public static int runUntilSignal(InterruptibleTask task) throws InterruptedException {
        if (HOOK_INSTALLED.isBound()) {
            return task.run();
        }
        Thread taskThread = Thread.currentThread();
        var taskFinished = new CountDownLatch(1);
        Thread shutdownHook = new Thread(() -> {
            taskThread.interrupt();
            Uninterruptibles.awaitUninterruptibly(taskFinished);
            Runtime.getRuntime().halt(ExitCode.SUCCESS);
        });
        Runtime.getRuntime().addShutdownHook(shutdownHook);
        try {
            return ScopedValue.where(HOOK_INSTALLED, true).call(task::run);
        } finally {
            taskFinished.countDown();
            if (shutdownHook.getState() == Thread.State.NEW) {
                Runtime.getRuntime().removeShutdownHook(shutdownHook);
            } else {
                shutdownHook.join();
            }
        }
    }
}
