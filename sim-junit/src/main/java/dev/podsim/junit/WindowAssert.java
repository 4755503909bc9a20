package dev.podsim.junit;

import dev.podsim.Result;

/** Assertions on the requests that began in a window. For their latency, give the scenario an {@code expect}. */
public final class WindowAssert extends AbstractFailuresAssert<WindowAssert> {
    private final String subject;
    private final String trafficName;
    private final Window window;

    WindowAssert(Result result, String subject, String trafficName, Window window) {
        super(result, WindowAssert.class);
        this.subject = subject;
        this.trafficName = trafficName;
        this.window = window;
    }

    @Override
    long total(Result run) {
        return sum(run, "requests");
    }

    @Override
    long failed(Result run) {
        return sum(run, "failed");
    }

    private long sum(Result run, String series) {
        return window.sum(run, trafficName.isEmpty() ? series : "traffic/" + trafficName + "/" + series);
    }

    @Override
    String trafficName() {
        return trafficName;
    }

    @Override
    String subject() {
        return subject;
    }
}
