package dev.podsim.metrics;

import dev.podsim.api.autoscaling.Metric;
import dev.podsim.api.core.Pod;
import dev.podsim.api.meta.ObjectKey;
import dev.podsim.controller.podautoscaler.MetricsClient;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The resource, custom and external metrics APIs, as an autoscaler sees them. */
public final class MetricsApis implements MetricsClient {
    private final MetricsServer server;
    private final List<String> requestRateNames;

    /** A pod's request rate is the Pods metric of each of these names. */
    public MetricsApis(MetricsServer server, List<String> requestRateNames) {
        this.server = server;
        this.requestRateNames = requestRateNames;
    }

    /** Whether anything supplies this metric. */
    public boolean serves(Metric metric) {
        return metric.measures(Metric.CPU)
                || metric.measures(Metric.MEMORY)
                || (metric.type() == Metric.Type.Pods && requestRateNames.contains(metric.name()));
    }

    @Override
    public void follow(ObjectKey autoscaler, Supplier<List<Pod>> pods) {
        server.follow(autoscaler, pods);
    }

    @Override
    public void unfollow(ObjectKey autoscaler) {
        server.unfollow(autoscaler);
    }

    @Override
    public @Nullable Reading ofPod(Pod pod, Metric metric) {
        PodMetrics used = serves(metric) ? server.of(pod) : null;
        if (used == null) {
            return null;
        }
        return used.containers().stream()
                .filter(each -> metric.covers(each.container()))
                .map(each -> thousandths(each, metric))
                .reduce(Long::sum)
                .map(sum -> new Reading(sum, used.windowStart()))
                .orElse(null);
    }

    /** Nothing in a scenario supplies an Object or External metric. */
    @Override
    public OptionalLong total(String namespace, Metric metric) {
        return OptionalLong.empty();
    }

    private static long thousandths(PodMetrics.ContainerMetrics used, Metric metric) {
        if (metric.type() == Metric.Type.Pods) {
            return Math.round(1000 * used.requestsPerSecond());
        }
        return metric.measures(Metric.CPU) ? used.cpuMillis() : 1000 * used.memoryBytes();
    }
}
