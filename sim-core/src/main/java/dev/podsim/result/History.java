package dev.podsim.result;

import java.time.Duration;
import java.util.List;
import java.util.Map;

/**
 * What a report shows beyond the result: each pod's life, and the cluster at any moment. Its size is bounded, and it
 * says what it lacks.
 *
 * @param pods in the order in which they were first seen
 * @param podsLeftOut how many more there were
 * @param podsKnownUntil the run's end, or the time at which the pods had changed too often to keep more
 * @param events in the order of their times; an even sample if there were very many
 * @param failures by cause, the failed requests that began in each step
 * @param maxConnections by database
 * @param counts replicas, Ready pods, connections and lag, named as the result's series are. Unlike those samples,
 *     they miss no peak or dip
 */
public record History(
        List<PodLife> pods,
        long podsLeftOut,
        Duration podsKnownUntil,
        List<Event> events,
        long eventsLeftOut,
        Map<Cause, Series> failures,
        List<ContainerUse> containers,
        Map<String, Series> maxConnections,
        Map<String, List<Change>> counts) {

    /** A count has this value from this time on. */
    public record Change(Duration time, int value) {}

    /** A Kubernetes Event about an object such as {@code pod/web-0}. */
    public record Event(Duration time, boolean warning, String reason, String object, String message) {}
}
