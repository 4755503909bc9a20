package dev.podsim.scheduler;

import dev.podsim.apiserver.ApiServer;
import java.util.stream.Collectors;
import dev.podsim.api.meta.Condition;
import dev.podsim.apiserver.EventLog;
import dev.podsim.engine.EventQueue;
import dev.podsim.engine.Hashes;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import dev.podsim.api.core.Node;
import org.jspecify.annotations.Nullable;
import dev.podsim.api.meta.ObjectKey;
import dev.podsim.apiserver.Observer;
import java.util.Optional;
import dev.podsim.api.core.Pod;
import dev.podsim.api.core.PodStatus;
import dev.podsim.engine.Seed;
import java.util.Set;
import java.util.TreeMap;
import dev.podsim.apiserver.WorkQueue;

/** Binds pending pods to nodes. */
public final class Scheduler {
    private final ApiServer api;
    private final EventQueue queue;
    private final long salt;
    private final WorkQueue work;
    private final EventLog.Recorder events;
    private final List<Filter> filters = List.of(new TaintToleration(), new NodeResourcesFit());
    private final Map<String, NodeInfo> nodes = new LinkedHashMap<>();
    private final Set<ObjectKey> unschedulable = new LinkedHashSet<>();

    private Scheduler(ApiServer api, EventQueue queue, Seed seed) {
        this.api = api;
        this.queue = queue;
        salt = seed.child("scheduler").value();
        work = new WorkQueue(queue, seed.child("scheduler"), this::schedule);
        events = api.events().recorder("default-scheduler");
    }

    /** Starts the default scheduler. It knows only the nodes and pods that are created afterwards. */
    public static void start(ApiServer api, EventQueue queue, Seed seed) {
        Scheduler scheduler = new Scheduler(api, queue, seed);
        api.store(Node.KIND).observe(scheduler::nodeChanged);
        api.store(Pod.KIND).observe(scheduler::podChanged);
    }

    private void nodeChanged(@Nullable Node before, @Nullable Node after) {
        if (after == null) {
            nodes.remove(Observer.latest(before, after).name());
        } else {
            nodes.computeIfAbsent(after.name(), name -> new NodeInfo(after)).node = after;
            retry();
        }
    }

    private void podChanged(@Nullable Pod before, @Nullable Pod after) {
        count(before, -1);
        count(after, 1);
        if (before == null && after != null && !after.isBound()) {
            work.add(after.key());
        } else if (after == null || after.isFinished()) {
            retry();
        }
    }

    private void count(@Nullable Pod pod, int change) {
        NodeInfo node = pod == null ? null : nodes.get(pod.nodeName());
        if (pod != null && node != null && !pod.isFinished()) {
            node.count(pod, change);
        }
    }

    private void retry() {
        unschedulable.forEach(work::add);
        unschedulable.clear();
    }

    private void schedule(ObjectKey key) {
        Pod pod = api.store(Pod.KIND).get(key);
        if (pod == null || pod.isBound()) {
            return;
        }
        NodeInfo best = null;
        long bestScore = Long.MIN_VALUE;
        Map<String, Integer> reasons = new TreeMap<>();
        for (NodeInfo node : nodes.values()) {
            Optional<Refusal> refusal = filters.stream().flatMap(filter -> filter.refusals(pod, node).stream()).findFirst();
            refusal.ifPresent(found -> found.reasons().forEach(reason -> reasons.merge(reason, 1, Integer::sum)));
            long score = (NodeResourcesFit.leastAllocated(node) << 32)
                    + (Hashes.scramble(salt ^ pod.uid() ^ node.node.uid()) >>> 32);
            if (refusal.isEmpty() && score > bestScore) {
                best = node;
                bestScore = score;
            }
        }
        if (best == null) {
            String message = reasons.entrySet().stream().map(item -> item.getValue() + " " + item.getKey()).sorted()
                    .collect(Collectors.joining(", ", "0/" + nodes.size() + " nodes are available: ", "."));
            report(pod, Condition.Status.False, "Unschedulable", message);
            events.warning(pod, "FailedScheduling", message);
            unschedulable.add(key);
        } else {
            report(pod.withNodeName(best.node.name()), Condition.Status.True, "", "");
            events.normal(pod, "Scheduled", "Successfully assigned " + pod.namespace() + "/" + pod.name() + " to " + best.node.name());
        }
    }

    private void report(Pod pod, Condition.Status status, String reason, String message) {
        api.updateStatus(pod.withStatus(pod.status().withCondition(Condition.of(PodStatus.POD_SCHEDULED, status, reason, message, queue.now()))));
    }
}
