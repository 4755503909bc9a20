package dev.podsim.clusterautoscaler;

import dev.podsim.api.ObjectDecoder;
import dev.podsim.api.apps.DaemonSet;
import dev.podsim.api.core.Namespace;
import dev.podsim.api.core.Node;
import dev.podsim.api.core.PersistentVolumeClaim;
import dev.podsim.api.core.Pod;
import dev.podsim.api.core.PodSpec;
import dev.podsim.api.meta.ObjectKey;
import dev.podsim.api.meta.ObjectMeta;
import dev.podsim.apiserver.ApiServer;
import dev.podsim.apiserver.DeleteOptions;
import dev.podsim.apiserver.Index;
import dev.podsim.apiserver.Store;
import dev.podsim.document.Mapping;
import dev.podsim.engine.EventQueue;
import dev.podsim.engine.Seed;
import dev.podsim.scheduler.FilterPlugin;
import dev.podsim.scheduler.NodeInfo;
import dev.podsim.scheduler.PodShape;
import dev.podsim.scheduler.Profile;
import dev.podsim.scheduler.SchedulerCache;
import dev.podsim.scheduler.Verdict;
import dev.podsim.spec.NodeGroup;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;

/**
 * A copy of the nodes and of the pods that hold room on them, in which to try things out with the scheduler's own
 * filters. The scheduler's view follows a store, so the copy is kept in a store of its own.
 */
final class Snapshot {
    /** A pod is created as this and then overwritten, since admission has judged it already. */
    private static final PodSpec BLANK = ((Pod) ObjectDecoder.decode(Mapping.of("apiVersion", "v1", "kind", "Pod")
                    .with("metadata", Mapping.of("name", "blank"))
                    .with("spec", Mapping.of("containers", List.of(Mapping.of("name", "blank", "image", "blank"))))))
            .spec();

    private final ApiServer real;
    private final Profile profile;
    private final ApiServer copy = new ApiServer(new EventQueue(), new Seed(0));
    private final Store<Pod> pods = copy.store(Pod.KIND);
    private final Index<String, Pod> podsByNode = pods.index(Pod::nodeName);
    private final SchedulerCache cluster;
    private final Deque<Runnable> undo = new ArrayDeque<>();
    private int supposed;

    Snapshot(ApiServer real, Profile profile) {
        this.real = real;
        this.profile = profile;
        real.store(Namespace.KIND).list().forEach(copy::create);
        real.store(Node.KIND).list().forEach(copy::create);
        real.store(PersistentVolumeClaim.KIND).list().stream()
                .filter(claim -> !claim.isTerminating())
                .forEach(copy::create);
        for (Pod pod : real.store(Pod.KIND).list()) {
            String node = pod.isBound() ? pod.nodeName() : pod.status().nominatedNodeName();
            if (!node.isEmpty() && !pod.isFinished() && !Pods.isExpendable(pod)) {
                write(pod, node);
            }
        }
        cluster = new SchedulerCache(copy, change -> {});
    }

    /** The Ready nodes. */
    List<NodeInfo> nodes() {
        return cluster.nodes().stream().filter(info -> !info.node().isLost()).toList();
    }

    NodeInfo node(Node node) {
        return Objects.requireNonNull(cluster.node(node.name()));
    }

    /** Adds a new node of a group, with the pods that the DaemonSets would give it. */
    NodeInfo addNode(NodeGroup group) {
        Node node = copy.create(group.node(--supposed, 0));
        undo.push(() -> copy.delete(node, DeleteOptions.NOW));
        NodeInfo info = node(node);
        for (DaemonSet daemonSet : real.store(DaemonSet.KIND).list()) {
            if (!daemonSet.isTerminating()) {
                Pod pod = daemonSet.template().newPod(daemonSet);
                ObjectKey key = daemonSet.key().sibling(daemonSet.name() + "/" + node.name());
                place(pod.withMetadata(pod.metadata().withKey(key)), List.of(info));
            }
        }
        return info;
    }

    /** Puts a pod on the first of these nodes that takes it. Returns whether one did. */
    boolean place(Pod pod, List<NodeInfo> candidates) {
        FilterPlugin.NodeFilter filter = filterFor(pod);
        for (NodeInfo node : candidates) {
            if (filter.check(node) instanceof Verdict.Fits) {
                move(pod, node.node().name());
                return true;
            }
        }
        return false;
    }

    /** Takes a pod off its node. */
    void lift(Pod pod) {
        move(pod, "");
    }

    /** The pods that are on a node here, be it only by supposition. */
    List<Pod> podsOn(Node node) {
        return podsByNode.get(node.name());
    }

    Verdict check(Pod pod, NodeInfo node) {
        return filterFor(pod).check(node);
    }

    /** Equal for pods that fit the same nodes. */
    PodShape shapeOf(Pod pod) {
        return cluster.shapeOf(pod);
    }

    /** The present state, for {@link #revertTo}. */
    int mark() {
        return undo.size();
    }

    void revertTo(int mark) {
        while (undo.size() > mark) {
            undo.pop().run();
        }
    }

    private FilterPlugin.NodeFilter filterFor(Pod pod) {
        return profile.filterFor(shapeOf(pod), cluster);
    }

    private void move(Pod pod, String node) {
        Pod before = pods.get(pod.key());
        undo.push(() -> write(pod, before == null ? "" : before.nodeName()));
        write(pod, node);
    }

    private void write(Pod pod, String node) {
        Pod known = pods.get(pod.key());
        ObjectMeta.Stamps stamps = (known != null ? known : copy.create(Pod.of(ObjectMeta.named(pod.key()), BLANK)))
                .metadata()
                .stamps();
        ObjectMeta metadata = pod.metadata().withStamps(pod.isTerminating() ? stamps.withDeletion(0, 1) : stamps);
        copy.updateStatus(Pod.of(metadata, pod.specAsReserved()).withNodeName(node));
    }
}
