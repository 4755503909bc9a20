package dev.podsim.scenarios.experiment;

import dev.podsim.Result;
import dev.podsim.engine.Durations;
import dev.podsim.result.QueueSummary;
import dev.podsim.result.Requests;
import dev.podsim.result.WorkloadSummary;
import java.time.Duration;

/** A figure that is taken of every run, spelled as in the JSON and the CSV. */
public enum Metric {
    /** The share of requests that failed, from 0 to 1. */
    errorRate("error rate", Unit.SHARE),
    /** How many requests failed. */
    failed("failed", Unit.EVENTS),
    /** The mean latency of the requests that succeeded. */
    meanMs("mean latency", Unit.MILLISECONDS),
    /** Their median latency. */
    p50Ms("p50", Unit.MILLISECONDS),
    /** Their 99th percentile. */
    p99Ms("p99", Unit.MILLISECONDS),
    /** Of containers. */
    restarts("restarts", Unit.EVENTS),
    /** Of containers. */
    oomKills("OOM kills", Unit.EVENTS),
    /** The sum of each workload's most replicas. */
    peakReplicas("peak replicas", Unit.LEVEL),
    /** The most nodes at once. */
    peakNodes("peak nodes", Unit.LEVEL),
    /** The greatest lag of any queue. */
    peakLag("peak lag", Unit.LEVEL);

    /** What a figure is counted in. */
    public enum Unit {
        /** From 0 to 1. */
        SHARE,
        /** How often something happened. */
        EVENTS,
        /** A time. */
        MILLISECONDS,
        /** How many there were at once. */
        LEVEL
    }

    private final String label;
    private final Unit unit;

    Metric(String label, Unit unit) {
        this.label = label;
        this.unit = unit;
    }

    /** Its name for people. */
    public String label() {
        return label;
    }

    /** What it is counted in. */
    public Unit unit() {
        return unit;
    }

    /** NaN if the run has nothing to take it of. */
    double of(Result result) {
        Requests requests = result.requests();
        return switch (this) {
            case errorRate -> requests.errorRate();
            case failed -> (double) requests.failed();
            case meanMs -> millis(requests, requests.latency().mean());
            case p50Ms -> millis(requests, requests.latency().p50());
            case p99Ms -> millis(requests, requests.latency().p99());
            case restarts -> (double) result.cluster().restarts();
            case oomKills -> (double) result.cluster().oomKills();
            case peakReplicas ->
                result.workloads().values().stream()
                        .mapToDouble(WorkloadSummary::peakReplicas)
                        .sum();
            case peakNodes -> result.cluster().peakNodes();
            case peakLag ->
                result.queues().values().stream()
                        .mapToDouble(QueueSummary::peakLag)
                        .max()
                        .orElse(Double.NaN);
        };
    }

    private static double millis(Requests requests, Duration latency) {
        return requests.succeeded() == 0 ? Double.NaN : latency.toNanos() / (double) Durations.MILLISECOND;
    }
}
