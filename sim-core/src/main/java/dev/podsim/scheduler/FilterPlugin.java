package dev.podsim.scheduler;

/** Rules nodes out. */
@FunctionalInterface
public interface FilterPlugin {
    /** What {@link #prepare} returns if it would refuse no node. */
    NodeFilter SKIP = node -> Verdict.FITS;

    /** The test for one pod. It is used only while the cluster stays as it is. */
    @FunctionalInterface
    interface NodeFilter {
        /** Whether this node can take the pod. */
        Verdict check(NodeInfo node);
    }

    /** Does the work that is the same for all nodes. */
    NodeFilter prepare(PodShape pod, SchedulerCache cluster);
}
