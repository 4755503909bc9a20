package dev.podsim.controller.replicaset;

import dev.podsim.api.core.Pod;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;

/**
 * One ReplicaSet's active pods, in the order in which it would delete them. Each node's pods are sorted, and the nodes
 * by their first pod and their crowding, so that a change of either costs O(log n). A pod is ranked again only when
 * its age has doubled.
 */
final class VictimQueue {
    private static final Comparator<Rank> WITHIN_NODE = Rank.BY_HEALTH.thenComparing(Rank.BY_AGE);

    private static final class NodePods {
        final TreeSet<Rank> ranks = new TreeSet<>(WITHIN_NODE);
        int crowding;

        Rank first() {
            return ranks.first();
        }
    }

    private final ToIntFunction<String> crowding;
    private final Map<Long, Rank> ranks = new HashMap<>();
    private final Map<String, NodePods> nodes = new HashMap<>();
    private final TreeSet<NodePods> order = new TreeSet<>(Comparator.comparing(NodePods::first, Rank.BY_HEALTH)
            .thenComparingInt(node -> -node.crowding)
            .thenComparing(NodePods::first, Rank.BY_AGE));
    private final TreeSet<Rank> byExpiry =
            new TreeSet<>(Comparator.comparingLong(Rank::expiry).thenComparingLong(Rank::uid));

    /** Takes how many related pods each node has; {@link #crowdingChanged} must hear of every change to that. */
    VictimQueue(ToIntFunction<String> crowding) {
        this.crowding = crowding;
    }

    void add(Pod pod, long now) {
        Rank rank = Rank.of(pod, now);
        ranks.put(pod.uid(), rank);
        byExpiry.add(rank);
        edit(pod.nodeName(), node -> node.ranks.add(rank));
    }

    void remove(Pod pod) {
        Rank rank = Objects.requireNonNull(ranks.remove(pod.uid()));
        byExpiry.remove(rank);
        edit(rank.pod().nodeName(), node -> node.ranks.remove(rank));
    }

    void crowdingChanged(String nodeName) {
        if (nodes.containsKey(nodeName)) {
            edit(nodeName, node -> {});
        }
    }

    /** The first few, which stay in the queue. Choosing one does not make its node less crowded for the next. */
    List<Pod> first(int count, long now) {
        while (!byExpiry.isEmpty() && byExpiry.first().expiry() <= now) {
            Pod aged = byExpiry.first().pod();
            remove(aged);
            add(aged, now);
        }
        List<Pod> chosen = new ArrayList<>(count);
        while (chosen.size() < count) {
            Pod pod = order.first().first().pod();
            remove(pod);
            chosen.add(pod);
        }
        chosen.forEach(pod -> add(pod, now));
        return chosen;
    }

    private void edit(String nodeName, Consumer<NodePods> change) {
        NodePods node = nodes.computeIfAbsent(nodeName, unused -> new NodePods());
        if (!node.ranks.isEmpty()) {
            order.remove(node);
        }
        change.accept(node);
        node.crowding = crowding.applyAsInt(nodeName);
        if (node.ranks.isEmpty()) {
            nodes.remove(nodeName);
        } else {
            order.add(node);
        }
    }
}
