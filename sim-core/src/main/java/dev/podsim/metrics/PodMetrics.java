package dev.podsim.metrics;

import dev.podsim.api.core.Container;
import java.util.List;

/**
 * What a pod's running containers used, as metrics-server reports it.
 *
 * @param windowStart the time of the clock from which its rates were measured
 */
public record PodMetrics(long windowStart, List<ContainerMetrics> containers) {
    /** CPU and requests are means over the window, and memory is the working set at its end. */
    public record ContainerMetrics(Container container, long cpuMillis, long memoryBytes, double requestsPerSecond) {}
}
