package dev.podsim.measure;

/** What a container has used so far, read when it is asked for. */
public interface Usage {
    boolean isRunning();

    long cpuNanos();

    /** Its cgroup's {@code nr_periods}. */
    long periods();

    /** Its cgroup's {@code nr_throttled}. */
    long throttledPeriods();

    /** In bytes, now. */
    long workingSet();
}
