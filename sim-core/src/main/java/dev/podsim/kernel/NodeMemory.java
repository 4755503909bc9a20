package dev.podsim.kernel;

import dev.podsim.engine.EventQueue;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * A node's memory. Above allocatable it is under pressure, which is the kubelet's business. Above its capacity, 100Mi
 * more, the OOM killer kills processes until the rest fit.
 */
public final class NodeMemory {
    /** The kubelet's hard threshold for {@code memory.available}. */
    private static final long EVICTION_THRESHOLD = 100L << 20;

    private final EventQueue queue;
    private final long allocatable;
    /** The sum of the containers' gauges. It watches allocatable, or under pressure the capacity. */
    private final MemoryGauge total;

    private final List<ContainerMemory> containers = new ArrayList<>();
    /** The containers' gauges that have grown or are growing. */
    private final Set<MemoryGauge> grown = new LinkedHashSet<>();

    private final List<Runnable> pressureListeners = new ArrayList<>();
    private boolean underPressure;

    public NodeMemory(EventQueue queue, long allocatableBytes) {
        this.queue = queue;
        this.allocatable = allocatableBytes;
        this.total = new MemoryGauge(queue, allocatableBytes, this::alarm);
    }

    /** The memory of a new process. A limit of 0 is none. A base above the limit is killed by a timer, at once. */
    public ContainerMemory add(MemoryUse use, long limitBytes, int oomScoreAdj, OomListener listener) {
        ContainerMemory container = new ContainerMemory(queue, this, limitBytes, oomScoreAdj, listener);
        containers.add(container);
        container.change(use);
        return container;
    }

    /** The sum of its containers' working sets. */
    public long workingSet() {
        return total.bytes();
    }

    /** Allocatable plus 100Mi. */
    public long capacity() {
        return allocatable + EVICTION_THRESHOLD;
    }

    public boolean isOverAllocatable() {
        return workingSet() > allocatable;
    }

    /** Calls {@code listener}, from a timer, whenever the working set goes from at most allocatable to above it. */
    public void onPressure(Runnable listener) {
        pressureListeners.add(listener);
    }

    void step(long bytes) {
        total.step(bytes);
        noticeRelief();
    }

    /** A container's gauge has taken a step, and its growth may have changed. */
    void rebase(MemoryGauge changed, long step) {
        boolean grows = changed.growth() > 0 || changed.bytesPerSecond() > 0;
        if (grows) {
            grown.add(changed);
        } else if (grown.isEmpty() || !grown.remove(changed)) { // an identity hash is dear the first time
            step(step);
            return;
        }
        // Summed afresh, since differences of doubles would leave a rate that is not quite 0.
        double growth = 0;
        double bytesPerSecond = 0;
        for (MemoryGauge gauge : grown) {
            growth += gauge.growth();
            bytesPerSecond += gauge.bytesPerSecond();
        }
        total.rebase(step, growth, bytesPerSecond);
        noticeRelief();
    }

    void remove(ContainerMemory container) {
        containers.remove(container);
    }

    private void noticeRelief() {
        if (underPressure && !isOverAllocatable()) {
            underPressure = false;
            total.watch(allocatable);
        }
    }

    /** Does one thing. If more is to be done, the gauge raises the alarm again at the same instant. */
    private void alarm() {
        boolean wasUnderPressure = underPressure;
        underPressure = isOverAllocatable();
        total.watch(underPressure ? capacity() : allocatable);
        if (underPressure && !wasUnderPressure) {
            List.copyOf(pressureListeners).forEach(Runnable::run);
        } else if (workingSet() > capacity()) {
            killOne();
        }
    }

    private void killOne() {
        // A process that is over its own limit never got that memory, so no other must die for it.
        Comparator<ContainerMemory> order = Comparator.comparing(
                        (ContainerMemory container) -> container.gauge().isExceeded())
                .thenComparingLong(
                        container -> OomScore.badness(container.workingSet(), container.oomScoreAdj(), capacity()));
        ContainerMemory victim = Collections.max(containers, order);
        victim.kill(!victim.gauge().isExceeded());
    }
}
