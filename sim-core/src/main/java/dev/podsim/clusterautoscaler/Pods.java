package dev.podsim.clusterautoscaler;

import dev.podsim.api.apps.DaemonSet;
import dev.podsim.api.core.Pod;
import dev.podsim.api.core.PodStatus;
import dev.podsim.api.meta.Condition;
import dev.podsim.api.meta.OwnerReference;

/** How the autoscaler sorts pods. */
final class Pods {
    private static final int LOWEST_PRIORITY = -10;

    private Pods() {}

    /** It neither brings a node nor keeps one. */
    static boolean isExpendable(Pod pod) {
        return pod.spec().priority() < LOWEST_PRIORITY;
    }

    static boolean isDaemon(Pod pod) {
        OwnerReference controller = pod.metadata().controller();
        return controller != null && controller.isTo(DaemonSet.KIND);
    }

    /** The scheduler has found no node for it, even by preemption. */
    static boolean isUnschedulable(Pod pod) {
        Condition scheduled = pod.status().conditions().find(PodStatus.POD_SCHEDULED);
        return !pod.isBound()
                && pod.isActive()
                && pod.status().nominatedNodeName().isEmpty()
                && scheduled != null
                && scheduled.reason().equals("Unschedulable");
    }

    /** Whether it needs another node if its own is removed. */
    static boolean mustMove(Pod pod) {
        return pod.isActive() && !isDaemon(pod) && !isExpendable(pod);
    }

    /** Whether a scan would make the same of both states of a pod. */
    static boolean countAlike(Pod one, Pod other) {
        return one.nodeName().equals(other.nodeName())
                && one.isFinished() == other.isFinished()
                && one.isTerminating() == other.isTerminating()
                && isUnschedulable(one) == isUnschedulable(other)
                && one.labels().equals(other.labels())
                && one.metadata().annotations().equals(other.metadata().annotations())
                && one.metadata().ownerReferences().equals(other.metadata().ownerReferences())
                && one.spec().equals(other.spec());
    }

    /** {@code 1 pod}, {@code 2 pods}. */
    static String counted(int count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }
}
