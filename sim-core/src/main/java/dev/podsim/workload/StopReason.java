package dev.podsim.workload;

/** Why the kubelet stops a container. */
public enum StopReason {
    /** Its pod is deleted or over, or its image has changed. */
    ORDINARY,
    /** Its liveness or startup probe has failed. */
    PROBE,
    /** Its node is short of memory. */
    EVICTION
}
