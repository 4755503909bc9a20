package dev.podsim.kernel;

import java.util.ArrayList;
import java.util.List;

/** A pod's cgroup. It outlives the processes in it. */
public final class PodCpu {
    private final NodeCpu node;
    private final Cgroup group;
    private final long burstableMillis;
    private final List<ContainerCpu> containers = new ArrayList<>(1);
    private boolean removed;

    /** {@code burstableMillis} is what the pod adds to the Burstable group's request. */
    PodCpu(NodeCpu node, Cgroup group, long burstableMillis) {
        this.node = node;
        this.group = group;
        this.burstableMillis = burstableMillis;
    }

    /** The CPU of a new process. A limit of 0 is none. */
    public ContainerCpu addContainer(long requestMillis, long limitMillis) {
        if (removed) {
            throw new IllegalStateException("the pod has been removed");
        }
        containers.removeIf(ContainerCpu::isClosed);
        ContainerCpu container = node.addContainer(new Cgroup(group, requestMillis), limitMillis);
        containers.add(container);
        return container;
    }

    /** Closes its containers, and gives up its shares. Does nothing the second time. */
    public void remove() {
        if (!removed) {
            removed = true;
            containers.forEach(ContainerCpu::close);
            group.remove();
            node.podsChanged(-burstableMillis);
        }
    }
}
