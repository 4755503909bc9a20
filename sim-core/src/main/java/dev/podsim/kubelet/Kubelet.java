package dev.podsim.kubelet;

import dev.podsim.api.core.Node;
import dev.podsim.api.core.NodeConditions;
import dev.podsim.api.core.Pod;
import dev.podsim.api.core.QosClass;
import dev.podsim.api.core.Resources;
import dev.podsim.api.core.Taint;
import dev.podsim.api.meta.Condition;
import dev.podsim.api.meta.ObjectKey;
import dev.podsim.engine.Durations;
import dev.podsim.engine.RandomStream;
import dev.podsim.engine.Seed;
import dev.podsim.kernel.NodeCpu;
import dev.podsim.kernel.NodeMemory;
import dev.podsim.workload.Machine;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One node's kubelet: what its pods share, and its last word on whether a pod may run there. */
final class Kubelet {
    private static final long RELIST_PERIOD = Durations.SECOND;

    /** Why a pod was turned away. */
    record Rejection(String reason, String message) {}

    private final Kubelets.Context context;
    private final ObjectKey key;
    private final Machine machine;
    private final ImagePuller images;
    private final long relistPhase;
    private final EvictionManager evictions;

    /** One for each pod that is bound here, or whose processes may outlast its object. */
    private final List<PodWorker> workers = new ArrayList<>();

    private final List<PodWorker> admitted = new ArrayList<>();
    private boolean up = true;
    private Node node;
    private long cpuRequested;
    private long memoryRequested;

    Kubelet(Kubelets.Context context, Node node) {
        this.context = context;
        this.node = node;
        key = node.key();
        Seed seed = context.seed().child(node.name());
        Resources allocatable = node.status().allocatable();
        machine = new Machine(
                node.name(),
                new NodeCpu(context.queue(), allocatable.cpuMillis(), seed.stream("cpu")),
                new NodeMemory(context.queue(), allocatable.memoryBytes()));
        images = new ImagePuller(context.queue(), context.settings().imagePull(), seed.stream("pulls"));
        RandomStream phases = seed.stream("phases");
        relistPhase = phases.between(0, RELIST_PERIOD);
        evictions = new EvictionManager(this, phases);
        machine.memory().onPressure(evictions::pressureArose);
    }

    boolean isUp() {
        return up;
    }

    /** A worker for a pod that is bound here. While the node is down, it only keeps the pod's place. */
    PodWorker newWorker(Pod pod) {
        PodWorker worker = new PodWorker(this, pod);
        workers.add(worker);
        if (!up) {
            worker.powerOff();
        }
        return worker;
    }

    void forget(PodWorker worker) {
        workers.remove(worker);
    }

    List<PodWorker> workers() {
        return List.copyOf(workers);
    }

    void powerOff() {
        up = false;
        for (PodWorker worker : workers) {
            worker.powerOff();
            worker.releaseRequests();
        }
        evictions.stop();
        images.abortPulls();
        context.api().leases().stopRenewing(key.name());
    }

    /** Reports the node Ready. Its workers are still the dead ones. */
    void powerOn() {
        up = true;
        Node last = node();
        context.api().leases().resumeRenewing(key.name());
        context.events().warning(last, "Rebooted", "Node " + key.name() + " has been rebooted");
        if (last.isLost()) {
            context.events().normal(last, "NodeReady", "Node " + key.name() + " status is now: NodeReady");
        }
        NodeConditions.healthy(context.queue().now()).items().forEach(this::report);
    }

    /** The first time from {@code time} on at which the PLEG looks at the containers. */
    long nextRelist(long time) {
        return Durations.nextOnGrid(relistPhase, RELIST_PERIOD, time);
    }

    long lastRelist() {
        return nextRelist(context.queue().now() - RELIST_PERIOD + 1);
    }

    /** Takes a pod on, or says why not. The scheduler has checked the same, unless the pod named its node itself. */
    @Nullable
    Rejection admit(PodWorker worker, Pod pod) {
        Rejection rejection = check(pod, node());
        if (rejection == null) {
            admitted.add(worker);
            cpuRequested += pod.spec().requests().cpuMillis();
            memoryRequested += pod.spec().requests().memoryBytes();
        }
        return rejection;
    }

    void release(PodWorker worker, Pod pod) {
        if (admitted.remove(worker)) {
            cpuRequested -= pod.spec().requests().cpuMillis();
            memoryRequested -= pod.spec().requests().memoryBytes();
        }
    }

    private @Nullable Rejection check(Pod pod, Node current) {
        Resources requests = pod.spec().requests();
        Resources room = current.status().allocatable();
        if (pod.spec().qosClass() == QosClass.BestEffort
                && current.status().conditions().isTrue(Node.MEMORY_PRESSURE)
                && !pod.spec().placement().tolerates(new Taint(Taint.MEMORY_PRESSURE, "", Taint.Effect.NoSchedule))) {
            return new Rejection("Evicted", "The node had condition: [MemoryPressure]. ");
        }
        if (admitted.size() >= current.status().maxPods()) {
            return outOf("pods", 1, admitted.size(), current.status().maxPods());
        }
        if (requests.cpuMillis() > 0 && cpuRequested + requests.cpuMillis() > room.cpuMillis()) {
            return outOf("cpu", requests.cpuMillis(), cpuRequested, room.cpuMillis());
        }
        if (requests.memoryBytes() > 0 && memoryRequested + requests.memoryBytes() > room.memoryBytes()) {
            return outOf("memory", requests.memoryBytes(), memoryRequested, room.memoryBytes());
        }
        if (!pod.spec().placement().selects(current)) {
            return new Rejection(
                    "NodeAffinity", "Predicate NodeAffinity failed: node(s) didn't match Pod's node affinity/selector");
        }
        for (Taint taint : current.taints()) {
            if (taint.effect() == Taint.Effect.NoExecute
                    && !pod.spec().placement().tolerates(taint)) {
                return new Rejection(
                        "TaintToleration",
                        "Predicate TaintToleration failed: node(s) had taints that the pod didn't tolerate");
            }
        }
        return null;
    }

    private static Rejection outOf(String resource, long requested, long used, long capacity) {
        return new Rejection(
                "OutOf" + resource,
                "Node didn't have enough resource: " + resource + ", requested: " + requested + ", used: " + used
                        + ", capacity: " + capacity);
    }

    /** Its Node, as last stored. */
    Node node() {
        node = Objects.requireNonNullElse(context.api().store(Node.KIND).get(key), node);
        return node;
    }

    void report(Condition condition) {
        Node stored = context.api().store(Node.KIND).get(key);
        if (stored != null) {
            context.api().updateStatus(stored.withStatus(stored.status().withCondition(condition)));
        }
    }

    Collection<PodWorker> admitted() {
        return admitted;
    }

    Kubelets.Context context() {
        return context;
    }

    Machine machine() {
        return machine;
    }

    ImagePuller images() {
        return images;
    }
}
