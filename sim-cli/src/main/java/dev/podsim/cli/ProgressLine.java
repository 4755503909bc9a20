package dev.podsim.cli;

import dev.podsim.scenarios.experiment.Workers;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;

/** A bar on standard error, which adds up a command's batches of runs, and leaves nothing behind. */
final class ProgressLine implements Workers.Progress, AutoCloseable {
    /** With a width of our own, the library does not open the terminal to measure it. */
    private static final int WIDTH = 60;

    private final Streams streams;
    private final ProgressBar bar;
    private boolean closed;

    ProgressLine(Streams streams) {
        this.streams = streams;
        bar = new ProgressBarBuilder()
                .setTaskName("Simulating")
                .setInitialMax(0)
                .setStyle(ProgressBarStyle.ASCII)
                .setUpdateIntervalMillis(200)
                .continuousUpdate()
                .setConsumer(new DelegatingProgressBarConsumer(this::show, WIDTH))
                .build();
    }

    @Override
    public void advanced(int done, int total) {
        if (done == 0) {
            bar.maxHint(bar.getMax() + total);
        } else {
            bar.step();
        }
    }

    private synchronized void show(String line) {
        if (!closed) {
            streams.err().print("\r" + line + "\r");
        }
    }

    @Override
    public void close() {
        synchronized (this) {
            show(" ".repeat(WIDTH));
            closed = true;
        }
        bar.close();
    }
}
