package dev.podsim.junit;

import dev.podsim.Result;

/** Assertions on the requests that began in a window. For their latency, give the scenario an {@code expect}. */
public final class WindowAssert extends AbstractFailuresAssert<WindowAssert> {
    private final String subject;
    private final long total;
    private final long failed;

    WindowAssert(Result result, String subject, long total, long failed) {
        super(result, WindowAssert.class);
        this.subject = subject;
        this.total = total;
        this.failed = failed;
    }

    @Override
    long total() {
        return total;
    }

    @Override
    long failed() {
        return failed;
    }

    @Override
    String subject() {
        return subject;
    }
}
