package dev.podsim.workload;

/** What a probe meets. */
public enum ProbeAnswer {
    OK,
    /** The port is closed. */
    REFUSED,
    /** A 503. */
    UNAVAILABLE,
    /** Nothing: the probe runs into its timeout. */
    SILENCE,
    /** It waits for a thread, and is answered later if at all. */
    QUEUED
}
