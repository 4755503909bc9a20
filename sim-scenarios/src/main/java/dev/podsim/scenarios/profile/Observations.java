package dev.podsim.scenarios.profile;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that was seen of a server.
 *
 * @param server what its command and its output say that it is, as a preset's name; or empty
 * @param listening when its port opened, in seconds since the start
 * @param load the first is from just after the first request
 * @param idleCpu in cores
 * @param latency the median of requests that were sent one at a time, in seconds
 * @param memory its bytes at the end; 0 if they are not known
 * @param heap null unless it is a JVM that has collected under load
 */
record Observations(
        String server,
        double listening,
        UsageMeter.Sample ready,
        List<UsageMeter.Sample> load,
        double errors,
        double idleCpu,
        double latency,
        double cpuWhenAlone,
        long memory,
        @Nullable Heap heap,
        Shutdown shutdown) {
    /** In bytes, and for {@code pause} in CPU seconds. */
    record Heap(long allocation, long live, long committed, double pause) {}
}
