package dev.podsim.junit;

/** A kind of trouble that jqwik can put on a timeline. Each is one step, and no later step undoes it. */
public enum Fault {
    /** {@code kubectl rollout restart} of a Deployment, a StatefulSet or a DaemonSet. */
    ROLLOUT,
    /** The oldest pod of such a workload exits with 1. */
    CRASH,
    /** {@code kubectl drain} of a node. */
    DRAIN,
    /** The oldest pod of a workload stops answering. */
    HANG,
    /** A node loses its power. */
    NODE_DOWN
}
