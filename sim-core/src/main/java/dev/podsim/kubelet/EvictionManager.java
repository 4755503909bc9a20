package dev.podsim.kubelet;

import dev.podsim.api.core.NodeConditions;
import dev.podsim.api.meta.Quantity;
import dev.podsim.engine.Durations;
import dev.podsim.engine.EventQueue;
import dev.podsim.engine.RandomStream;
import dev.podsim.engine.Timer;
import dev.podsim.kernel.NodeMemory;
import dev.podsim.workload.AppProcess;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * Evicts pods while their working sets together pass the node's allocatable memory, one a round. It polls every 10 s,
 * but only from the moment that the kernel reports pressure until the node's condition has cleared.
 */
final class EvictionManager extends Timer {
    private static final long PERIOD = 10 * Durations.SECOND;
    private static final long CLEAN_UP_POLL = Durations.SECOND;
    private static final long CLEAN_UP_LIMIT = 30 * Durations.SECOND;
    private static final long TRANSITION_PERIOD = 5 * Durations.MINUTE;

    /** Use above the request first, then the lower priority, then the larger excess. QoS plays no part. */
    private static final Comparator<PodWorker> RANK = Comparator.comparing((PodWorker worker) -> excess(worker) <= 0)
            .thenComparingInt(worker -> worker.pod().spec().priority())
            .thenComparingLong(worker -> -excess(worker));

    private final Kubelet kubelet;
    private final EventQueue queue;
    private long phase;
    private long thresholdLastMet = Durations.NEVER;
    private @Nullable PodWorker victim;

    EvictionManager(Kubelet kubelet, RandomStream random) {
        this.kubelet = kubelet;
        queue = kubelet.context().queue();
        phase = random.between(0, PERIOD);
    }

    void pressureArose() {
        queue.scheduleNoLaterThan(this, Durations.nextOnGrid(phase, PERIOD, queue.now()));
    }

    /** Forgets all that it has seen. */
    void stop() {
        queue.cancel(this);
        victim = null;
        thresholdLastMet = Durations.NEVER;
    }

    @Override
    protected void fire() {
        long now = queue.now();
        if (victim != null && !victim.shutdown().isCleanedUp() && now - thresholdLastMet < CLEAN_UP_LIMIT) {
            queue.scheduleAfter(this, CLEAN_UP_POLL);
            return;
        }
        victim = null;
        phase = now;
        if (kubelet.machine().memory().isOverAllocatable()) {
            thresholdLastMet = now;
            report(true);
            evictOne();
            queue.scheduleAfter(this, victim == null ? PERIOD : CLEAN_UP_POLL);
        } else if (thresholdLastMet != Durations.NEVER && now - thresholdLastMet < TRANSITION_PERIOD) {
            queue.scheduleAfter(this, PERIOD);
        } else {
            report(false);
        }
    }

    private void evictOne() {
        kubelet.context().events().warning(kubelet.node(), "EvictionThresholdMet", "Attempting to reclaim memory");
        victim = kubelet.admission().admitted().stream()
                .filter(worker ->
                        !worker.allocated().isCritical() && worker.sandbox().workingSet() > 0)
                .min(RANK)
                .orElse(null);
        if (victim != null) {
            victim.evict(message(victim));
        }
    }

    private String message(PodWorker evicted) {
        NodeMemory memory = kubelet.machine().memory();
        StringBuilder message = new StringBuilder("The node was low on resource: memory. Threshold quantity: 100Mi,")
                .append(" available: ")
                .append(inKibibytes(Math.max(0, memory.capacity() - memory.workingSet())))
                .append(". ");
        for (ManagedContainer container : evicted.containers()) {
            AppProcess process = container.runningProcess();
            long request = container.spec().requests().memoryBytes();
            if (process != null && process.workingSet() > request) {
                message.append("Container " + container.spec().name() + " was using "
                        + inKibibytes(process.workingSet()) + ", request is " + Quantity.ofBytes(request)
                        + ", has larger consumption of memory. ");
            }
        }
        return message.toString();
    }

    private void report(boolean pressure) {
        kubelet.report(NodeConditions.memoryPressure(pressure, queue.now()));
    }

    private static Quantity inKibibytes(long bytes) {
        return Quantity.ofBytes(bytes & -1024);
    }

    private static long excess(PodWorker worker) {
        return worker.sandbox().workingSet() - worker.allocated().requests().memoryBytes();
    }
}
