package dev.podsim.kernel;

/** A pod's QoS class, which decides where its cgroup hangs. */
public enum CpuTier {
    GUARANTEED,
    BURSTABLE,
    BEST_EFFORT
}
