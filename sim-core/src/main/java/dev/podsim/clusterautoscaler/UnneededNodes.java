package dev.podsim.clusterautoscaler;

import dev.podsim.api.core.Node;
import dev.podsim.api.core.Pod;
import dev.podsim.api.core.Resources;
import dev.podsim.controller.disruption.Budgets;
import dev.podsim.engine.Durations;
import dev.podsim.result.StoryLine;
import dev.podsim.scheduler.NodeInfo;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the nodes that the cluster could do without, all at once. */
final class UnneededNodes {
    private static final double THRESHOLD = 0.5;
    private static final String DISABLED = "cluster-autoscaler.kubernetes.io/scale-down-disabled";
    /** This long after its grace has passed twice, a terminating pod no longer counts. */
    private static final long LONG_TERMINATING = 30 * Durations.SECOND;

    /** A little used node, and the pods that would have to move. */
    record Candidate(NodePool pool, Node node, List<Pod> pods) {}

    private final Surroundings around;
    private final Blockers blockers;

    /** The little used nodes that the last search had to keep, by UID. */
    private Set<Long> kept = Set.of();

    UnneededNodes(Surroundings around, Budgets budgets) {
        this.around = around;
        blockers = new Blockers(around, budgets);
    }

    /** A group's nodes that are under the threshold, other than those that are being removed. */
    List<Candidate> candidates(NodePool pool) {
        return pool.nodes().stream()
                .filter(node -> !Removal.hasBegun(node)
                        && !"true".equals(node.metadata().annotations().get(DISABLED))
                        && utilization(node) < THRESHOLD)
                .map(node -> new Candidate(pool, node, movable(around.podsByNode.get(node.name()))))
                .toList();
    }

    /** Those whose pods may be evicted and fit on the nodes that stay. The earlier ones get the room first. */
    List<Candidate> among(List<Candidate> candidates) {
        Set<Long> keptBefore = kept;
        kept = new HashSet<>();
        List<Candidate> unneeded = new ArrayList<>();
        Relocation relocation = new Relocation();
        for (Candidate candidate : candidates) {
            String why = blockers.among(candidate.pods);
            if (why.isEmpty()) {
                if (relocation.vacate(candidate)) {
                    unneeded.add(candidate);
                }
            } else if (kept.add(candidate.node.uid()) && !keptBefore.contains(candidate.node.uid())) {
                around.tell(
                        StoryLine.Tone.NORMAL,
                        "it kept a node",
                        "keeps " + candidate.node.name() + ", though it is under half used: " + why);
            }
        }
        return unneeded;
    }

    private double utilization(Node node) {
        Resources requested = Resources.NONE;
        for (Pod pod : around.podsByNode.get(node.name())) {
            if (!pod.isFinished() && !Pods.isExpendable(pod) && !isLongTerminating(pod)) {
                requested = requested.plus(pod.spec().requests());
            }
        }
        Resources allocatable = node.status().allocatable();
        return Math.max(
                (double) requested.cpuMillis() / allocatable.cpuMillis(),
                (double) requested.memoryBytes() / allocatable.memoryBytes());
    }

    private boolean isLongTerminating(Pod pod) {
        return pod.isTerminating()
                && around.scans.reached(pod.metadata().stamps().deletionTimestamp()
                        + pod.spec().terminationGracePeriodSeconds() * Durations.SECOND
                        + LONG_TERMINATING);
    }

    private static List<Pod> movable(List<Pod> pods) {
        return pods.stream().filter(Pods::mustMove).toList();
    }

    /** Empties nodes one after another in a snapshot, which is not taken while they are empty already. */
    private final class Relocation {
        /** The empty nodes that were vacated before there was a snapshot. */
        private final Set<String> vacated = new HashSet<>();

        private @Nullable Snapshot snapshot;
        /** The snapshot's Ready nodes that are not vacated. */
        private final List<NodeInfo> staying = new ArrayList<>();

        boolean vacate(Candidate candidate) {
            if (snapshot == null && !candidate.pods.isEmpty()) {
                Snapshot taken = around.snapshot();
                snapshot = taken;
                staying.addAll(taken.nodes());
                staying.removeIf(node -> vacated.contains(node.node().name()));
                around.nodes.list().stream().filter(Removal::hasBegun).forEach(node -> vacate(node, taken));
            }
            if (snapshot == null) {
                return vacated.add(candidate.node.name());
            }
            return vacate(candidate.node, snapshot);
        }

        private boolean vacate(Node node, Snapshot trial) {
            int start = trial.mark();
            int place = staying.indexOf(trial.node(node));
            NodeInfo leaving = place < 0 ? null : staying.remove(place);
            List<Pod> pods = movable(trial.podsOn(node));
            pods.forEach(trial::lift);
            for (Pod pod : pods) {
                if (!trial.place(pod, staying)) {
                    trial.revertTo(start);
                    if (leaving != null) {
                        staying.add(place, leaving);
                    }
                    return false;
                }
            }
            return true;
        }
    }
}
