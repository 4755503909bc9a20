package dev.podsim.junit;

import static dev.podsim.scenarios.text.Figures.time;

import dev.podsim.Result;
import dev.podsim.result.Cause;
import dev.podsim.result.ClusterSummary;
import dev.podsim.result.Requests;
import dev.podsim.spec.Measure;
import java.time.Duration;
import org.assertj.core.annotation.CheckReturnValue;

/**
 * Assertions on the requests of a whole run. A percentile is of those that succeeded, and also fails if the failed ones
 * alone would reach it: over 1% of them, for p99.
 */
public abstract class AbstractRequestsAssert<SELF extends AbstractRequestsAssert<SELF>>
        extends AbstractFailuresAssert<SELF> {
    AbstractRequestsAssert(Result result, Class<?> selfType) {
        super(result, selfType);
    }

    abstract Requests requests();

    /** What the names of its series begin with. */
    abstract String seriesPrefix();

    @Override
    final long total() {
        return requests().total();
    }

    @Override
    final long failed() {
        return requests().failed();
    }

    /** The median latency is under a bound. */
    public SELF hasP50Below(Duration bound) {
        return checkLatency(50, requests().latency().p50(), bound);
    }

    /** The 90th percentile of latency is under a bound. */
    public SELF hasP90Below(Duration bound) {
        return checkLatency(90, requests().latency().p90(), bound);
    }

    /** The 99th percentile of latency is under a bound. */
    public SELF hasP99Below(Duration bound) {
        return checkLatency(99, requests().latency().p99(), bound);
    }

    /**
     * Narrows to the requests that began from one time on, and before another.
     *
     * @throws IllegalArgumentException if that is outside the run, or cuts through a step of the result's series, which
     *     would make the count inexact
     */
    @CheckReturnValue
    public WindowAssert during(Duration from, Duration to) {
        Window window = new Window(from, to);
        return describedAlike(new WindowAssert(
                actual,
                subject() + " " + window,
                window.sum(actual, seriesPrefix() + "requests"),
                window.sum(actual, seriesPrefix() + "failed")));
    }

    private SELF checkLatency(int percentile, Duration seen, Duration bound) {
        checkSomeWereSent();
        String name = "p" + percentile;
        check(
                failed() * 100 <= total() * (100 - percentile),
                failures() + ", too many for a " + name + " under " + time(bound),
                Explanation::causes);
        Requests.Latency latency = requests().latency();
        return check(
                        seen.compareTo(bound) < 0,
                        "The " + name + " of " + subject() + " was " + time(seen) + ", wanted under " + time(bound),
                        text -> text.line("  p50 " + time(latency.p50()) + ", p90 " + time(latency.p90()) + ", p99 "
                                        + time(latency.p99()) + ", max " + time(latency.max()))
                                .causes()
                                .advice(latencyAdvice()))
                .checkStepsFinished();
    }

    private String latencyAdvice() {
        ClusterSummary cluster = actual.cluster();
        String otherwise = "If requests wait for a thread or a core, add replicas, threads or CPU. If not, the time is"
                + " the app's own: its cpuPerRequest, waits and calls.";
        return cluster.throttledPeriods() == 0
                ? otherwise
                : "CPU limits throttled " + Measure.percent((double) cluster.throttledPeriods() / cluster.periods())
                        + " of periods. " + Cause.THROTTLED.advice();
    }
}
