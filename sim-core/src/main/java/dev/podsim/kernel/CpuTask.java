package dev.podsim.kernel;

/** Something that waits for CPU work to be done. */
public interface CpuTask {
    /** Called from a timer. It may start more work, and change or close any container. */
    void cpuDone();
}
