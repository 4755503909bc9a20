package dev.podsim.kubelet;

import dev.podsim.api.core.ContainerPort;
import dev.podsim.api.core.Node;
import dev.podsim.api.core.Pod;
import dev.podsim.api.core.QosClass;
import dev.podsim.api.core.Resources;
import dev.podsim.api.core.Taint;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A kubelet's last word on whether a pod may run on its node, and the pods that hold room there. */
final class PodAdmission {
    /** Why a pod was turned away. */
    record Rejection(String reason, String message) {}

    private final List<PodWorker> admitted = new ArrayList<>();
    private long cpuRequested;
    private long memoryRequested;

    List<PodWorker> admitted() {
        return admitted;
    }

    /** Takes a pod on, or says why not. The scheduler has checked the same, unless the pod named its node itself. */
    @Nullable
    Rejection admit(PodWorker worker, Node node) {
        Pod pod = worker.pod();
        Rejection rejection = check(pod, node);
        if (rejection == null) {
            admitted.add(worker);
            cpuRequested += pod.spec().requests().cpuMillis();
            memoryRequested += pod.spec().requests().memoryBytes();
        }
        return rejection;
    }

    void release(PodWorker worker) {
        Pod pod = worker.pod();
        if (admitted.remove(worker)) {
            cpuRequested -= pod.spec().requests().cpuMillis();
            memoryRequested -= pod.spec().requests().memoryBytes();
        }
    }

    private @Nullable Rejection check(Pod pod, Node node) {
        Resources requests = pod.spec().requests();
        Resources room = node.status().allocatable();
        if (pod.spec().qosClass() == QosClass.BestEffort
                && node.status().conditions().isTrue(Node.MEMORY_PRESSURE)
                && !pod.spec().placement().tolerates(new Taint(Taint.MEMORY_PRESSURE, "", Taint.Effect.NoSchedule))) {
            return new Rejection("Evicted", "The node had condition: [MemoryPressure]. ");
        }
        if (admitted.size() >= node.status().maxPods()) {
            return outOf("pods", 1, admitted.size(), node.status().maxPods());
        }
        if (requests.cpuMillis() > 0 && cpuRequested + requests.cpuMillis() > room.cpuMillis()) {
            return outOf("cpu", requests.cpuMillis(), cpuRequested, room.cpuMillis());
        }
        if (requests.memoryBytes() > 0 && memoryRequested + requests.memoryBytes() > room.memoryBytes()) {
            return outOf("memory", requests.memoryBytes(), memoryRequested, room.memoryBytes());
        }
        if (!pod.spec().placement().selects(node)) {
            return new Rejection(
                    "NodeAffinity", "Predicate NodeAffinity failed: node(s) didn't match Pod's node affinity/selector");
        }
        if (findsAPortTaken(pod)) {
            return new Rejection(
                    "NodePorts",
                    "Predicate NodePorts failed: node(s) didn't have free ports for the requested pod ports");
        }
        for (Taint taint : node.taints()) {
            if (taint.effect() == Taint.Effect.NoExecute
                    && !pod.spec().placement().tolerates(taint)) {
                return new Rejection(
                        "TaintToleration",
                        "Predicate TaintToleration failed: node(s) had taints that the pod didn't tolerate");
            }
        }
        return null;
    }

    private boolean findsAPortTaken(Pod pod) {
        for (ContainerPort wanted : pod.spec().hostPorts()) {
            if (admitted.stream()
                    .flatMap(other -> other.pod().spec().hostPorts().stream())
                    .anyMatch(wanted::clashesWith)) {
                return true;
            }
        }
        return false;
    }

    private static Rejection outOf(String resource, long requested, long used, long capacity) {
        return new Rejection(
                "OutOf" + resource,
                "Node didn't have enough resource: " + resource + ", requested: " + requested + ", used: " + used
                        + ", capacity: " + capacity);
    }
}
