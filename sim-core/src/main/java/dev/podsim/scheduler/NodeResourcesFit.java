package dev.podsim.scheduler;

import java.util.ArrayList;
import java.util.List;
import dev.podsim.api.core.Pod;
import dev.podsim.api.core.Resources;

final class NodeResourcesFit implements Filter {
    @Override
    public List<Refusal> refusals(Pod pod, NodeInfo node) {
        Resources wanted = pod.spec().requests();
        Resources room = node.node.status().allocatable();
        List<String> reasons = new ArrayList<>();
        if (node.pods >= node.node.status().maxPods()) {
            reasons.add("Too many pods");
        }
        if (wanted.cpuMillis() > Math.max(0, room.cpuMillis() - node.cpu)) {
            reasons.add("Insufficient cpu");
        }
        if (wanted.memoryBytes() > Math.max(0, room.memoryBytes() - node.memory)) {
            reasons.add("Insufficient memory");
        }
        return reasons.isEmpty() ? List.of() : List.of(new Refusal(reasons, true));
    }

    static long leastAllocated(NodeInfo node) {
        Resources room = node.node.status().allocatable();
        return 100 * (room.cpuMillis() - node.cpu - 100L * node.pods) / Math.max(1, room.cpuMillis())
                + 100 * (room.memoryBytes() - node.memory) / Math.max(1, room.memoryBytes());
    }
}
