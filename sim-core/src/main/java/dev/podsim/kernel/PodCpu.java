package dev.podsim.kernel;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A pod's cgroup. It outlives the processes in it. */
public final class PodCpu {
    private final NodeCpu node;
    private final Cgroup group;
    private final boolean burstable;
    private final List<ContainerCpu> containers = new ArrayList<>(1);
    /** What it adds to the Burstable group's request. */
    private long burstableMillis;

    private @Nullable PodQuota quota;
    private boolean removed;

    PodCpu(NodeCpu node, Cgroup group, boolean burstable) {
        this.node = node;
        this.group = group;
        this.burstable = burstable;
    }

    /** Gives it the shares of this request. */
    public void setRequest(long millis) {
        long added = burstable ? millis - burstableMillis : 0;
        burstableMillis += added;
        group.setRequest(millis);
        node.podsChanged(added);
    }

    /** The containers that are added from now on share this limit. Each must have a limit of its own too. */
    public void shareLimit(long millis) {
        quota = node.newPodQuota(millis, containers);
    }

    /** The CPU of a new process. A limit of 0 is none. */
    public ContainerCpu addContainer(long requestMillis, long limitMillis) {
        if (removed) {
            throw new IllegalStateException("the pod has been removed");
        }
        containers.removeIf(ContainerCpu::isClosed);
        ContainerCpu container = node.addContainer(new Cgroup(group, requestMillis), limitMillis, quota);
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
