package dev.configtranslator.cli.option;

import dev.configtranslator.model.progress.ProgressListener;
import java.io.PrintWriter;
import java.time.Duration;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** Shows the progress of a long task as a bar on standard error, and erases the bar when the task completes. */
final class TerminalProgressBar implements ProgressListener {
    private static final int WIDTH = 79;
    private static final int REFRESH_MILLIS = 250;

    private final PrintWriter err;
    private @Nullable ProgressBar activeBar;

    TerminalProgressBar(PrintWriter err) {
        this.err = err;
    }

    @Override
    public synchronized void reportProgress(String taskName, long completedCount, long totalCount) {
        if (activeBar == null && completedCount < totalCount) {
            activeBar = new ProgressBarBuilder()
                    .setTaskName(taskName)
                    .setInitialMax(totalCount)
                    .startsFrom(completedCount, Duration.ZERO)
                    .setStyle(ProgressBarStyle.ASCII)
                    .setUpdateIntervalMillis(REFRESH_MILLIS)
                    .setConsumer(new DelegatingProgressBarConsumer(this::drawLine, WIDTH))
                    .build();
        } else if (activeBar != null) {
            activeBar.stepTo(completedCount);
            if (completedCount >= totalCount) {
                activeBar.close();
                activeBar = null;
                drawLine(" ".repeat(WIDTH) + "\r");
            }
        }
    }

    private void drawLine(String line) {
        err.append('\r').append(line).flush();
    }
}
