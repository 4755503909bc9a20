package dev.podsim.scheduler;

import dev.podsim.api.core.Node;
import dev.podsim.api.core.Pod;

/** A node, and the sums over the pods that hold room on it. */
public final class NodeInfo {
    Node node;
    long cpu;
    long memory;
    int pods;

    NodeInfo(Node node) {
        this.node = node;
    }

    void count(Pod pod, int change) {
        cpu += change * pod.spec().requests().cpuMillis();
        memory += change * pod.spec().requests().memoryBytes();
        pods += change;
    }
}
