package dev.podsim.result;

/** One workload: {@code replicas} and {@code ready} as at the end, the rest from t=0 on. */
public record WorkloadSummary(int replicas, int peakReplicas, int ready, int minReady, int peakReady, long restarts) {}
