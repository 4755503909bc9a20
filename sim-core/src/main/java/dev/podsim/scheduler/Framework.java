package dev.podsim.scheduler;

import dev.podsim.api.core.Pod;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Runs a profile's plugins. It decides, and writes nothing. */
final class Framework {
    private static final int FEWEST_TO_SCORE = 100;
    private static final Verdict.Refused NOT_NAMED =
            Verdict.Refused.byNode("node(s) didn't satisfy plugin(s) [NodeAffinity]");

    /** The outcome of a search for a node. */
    sealed interface Choice {}

    record Chosen(NodeInfo node) implements Choice {}

    /** No node fits. Those that are {@code crowded} might with fewer pods; ask before the next search. */
    record Unschedulable(Diagnosis diagnosis, Supplier<List<NodeInfo>> crowded) implements Choice {}

    private final Profile profile;
    private final SchedulerCache cluster;
    private final Ranking ranking = new Ranking();

    /** Where the last search stopped. */
    private int nextNode;

    /** Why the last search refused the nodes that it did, by their place in it. */
    private Verdict.Refused[] refusals = {};

    Framework(Profile profile, SchedulerCache cluster) {
        this.profile = profile;
        this.cluster = cluster;
    }

    /** Whether the pod fits on one node as things stand. */
    Verdict check(Pod pod, PodShape shape, NodeInfo node) {
        return check(pod, shape, profile.filterFor(shape, cluster), node);
    }

    /** Whether each node that has changed or lost a pod since this version still refuses the pod for its own reasons. */
    boolean isRefusedWhereChanged(Pod pod, long version) {
        for (NodeInfo node : cluster.nodes.inOrder()) {
            if (node.changedAt > version
                    && !(check(pod, cluster.counts.shapeOf(pod), node) instanceof Verdict.Refused refused
                            && Change.concernOneNode(refused.awaited()))) {
                return false;
            }
        }
        return true;
    }

    /** The best node. {@code chance} decides among equals. */
    Choice choose(Pod pod, long chance) {
        cluster.counts.sweep();
        PodShape shape = cluster.counts.shapeOf(pod);
        FilterPlugin.NodeFilter filters = profile.filterFor(shape, cluster);
        NodeInfo nominated = cluster.nodes.get(pod.status().nominatedNodeName());
        if (nominated != null && check(pod, shape, filters, nominated) instanceof Verdict.Fits) {
            return new Chosen(nominated);
        }
        NodeInfo[] nodes = shape.namedNodes.isEmpty()
                ? cluster.nodes.inOrder()
                : shape.namedNodes.stream()
                        .map(cluster.nodes::get)
                        .filter(Objects::nonNull)
                        .toArray(NodeInfo[]::new);
        findFeasible(pod, shape, filters, nodes);
        return ranking.size() == 0
                ? diagnose(nodes)
                : new Chosen(ranking.best(profile.scores(), shape, cluster, chance));
    }

    /** The default percentageOfNodesToScore: half of a small cluster, falling to 5% of a huge one. */
    static int nodesToScore(int nodes) {
        return Math.min(nodes, Math.max(FEWEST_TO_SCORE, nodes * Math.max(5, 50 - nodes / 125) / 100));
    }

    private void findFeasible(Pod pod, PodShape shape, FilterPlugin.NodeFilter filters, NodeInfo[] nodes) {
        int wanted = nodesToScore(nodes.length);
        ranking.reset(wanted);
        if (refusals.length < nodes.length) {
            refusals = new Verdict.Refused[2 * nodes.length];
        }
        if (wanted == 0) {
            return;
        }
        int visited = 0;
        for (int i = nextNode % nodes.length; visited < nodes.length && ranking.size() < wanted; visited++) {
            if (check(pod, shape, filters, nodes[i]) instanceof Verdict.Refused refused) {
                refusals[i] = refused;
            } else {
                ranking.add(nodes[i]);
            }
            i = i + 1 == nodes.length ? 0 : i + 1;
        }
        nextNode = (nextNode + visited) % cluster.nodes.size();
    }

    /** After a search that refused them all. */
    @SuppressWarnings("ReferenceEquality") // refusals are constants
    private Unschedulable diagnose(NodeInfo[] nodes) {
        Diagnosis diagnosis = new Diagnosis();
        // In a full cluster, long runs of nodes give the same refusal.
        for (int start = 0, end = 0; start < nodes.length; start = end) {
            while (end < nodes.length && refusals[end] == refusals[start]) {
                end++;
            }
            diagnosis.add(refusals[start], end - start);
        }
        diagnosis.add(NOT_NAMED, cluster.nodes.size() - nodes.length);
        return new Unschedulable(
                diagnosis,
                () -> IntStream.range(0, nodes.length)
                        .filter(i -> refusals[i].preemptionMayHelp())
                        .mapToObj(i -> nodes[i])
                        .toList());
    }

    /** A pod must fit beside the nominated pods that do not rank below it, and also if those never come. */
    private Verdict check(Pod pod, PodShape shape, FilterPlugin.NodeFilter filters, NodeInfo node) {
        Verdict alone = filters.check(node);
        return node.nominated.isEmpty()
                        || !(checkBeside(ahead(pod, node), shape, node) instanceof Verdict.Refused refused)
                ? alone
                : refused;
    }

    private static List<Pod> ahead(Pod pod, NodeInfo node) {
        List<Pod> ahead = new ArrayList<>(node.nominated);
        ahead.removeIf(other ->
                other.uid() == pod.uid() || other.spec().priority() < pod.spec().priority());
        return ahead;
    }

    private Verdict checkBeside(List<Pod> others, PodShape shape, NodeInfo node) {
        List<PlacedPod> supposed = new ArrayList<>();
        for (Pod other : others) {
            supposed.add(cluster.place(other, node));
        }
        try {
            return profile.filterFor(shape, cluster).check(node);
        } finally {
            supposed.forEach(cluster::remove);
        }
    }
}
