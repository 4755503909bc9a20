package dev.podsim.clusterautoscaler;

import dev.podsim.api.core.Node;
import dev.podsim.api.core.Pod;
import dev.podsim.api.core.Taint;
import dev.podsim.apiserver.DeleteOptions;
import dev.podsim.apiserver.Evictions;
import dev.podsim.engine.Durations;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Taints a node, evicts its pods, waits for them to go and deletes it. If they do not go, the node stays. */
final class Removal {
    private static final Taint TO_BE_DELETED = new Taint("ToBeDeletedByClusterAutoscaler", "", Taint.Effect.NoSchedule);
    private static final long DELAY_AFTER_TAINT = 5 * Durations.SECOND;
    private static final long EVICTION_RETRY = 10 * Durations.SECOND;
    private static final long EVICTION_PATIENCE = 2 * Durations.MINUTE;
    private static final long DEPARTURE_POLL = 5 * Durations.SECOND;
    private static final int LONGEST_GRACE_SECONDS = 600;
    private static final long DEPARTURE_PATIENCE = (LONGEST_GRACE_SECONDS + 30) * Durations.SECOND;

    private final Node node;
    private final boolean drains;
    private final Surroundings around;
    private final Runnable onFailure;
    private boolean over;

    private Removal(Node node, boolean drains, Surroundings around, Runnable onFailure) {
        this.node = node;
        this.drains = drains;
        this.around = around;
        this.onFailure = onFailure;
    }

    static Removal begin(Node node, boolean drains, Surroundings around, Runnable onFailure) {
        Removal removal = new Removal(node, drains, around, onFailure);
        around.setTaint(node, TO_BE_DELETED, true);
        around.events.normal(node, "ScaleDown", "marked the node as toBeDeleted/unschedulable");
        around.queue.after(DELAY_AFTER_TAINT, removal::drain);
        return removal;
    }

    static boolean hasBegun(Node node) {
        return node.taints().contains(TO_BE_DELETED);
    }

    boolean drains() {
        return drains;
    }

    boolean isOver() {
        return over;
    }

    private void drain() {
        List<Pod> all = around.podsByNode.get(node.name());
        List<Pod> pods = all.stream().filter(Pods::mustMove).toList();
        pods.forEach(pod -> around.events.normal(pod, "ScaleDown", "deleting pod for node scale down"));
        if (!pods.isEmpty()) {
            // These get one request, and are not waited for.
            all.stream().filter(Pods::isDaemon).forEach(this::evict);
        }
        evictAll(pods, around.queue.now() + EVICTION_PATIENCE);
    }

    private void evictAll(List<Pod> pods, long deadline) {
        List<Pod> refused = new ArrayList<>();
        for (Pod pod : remaining(pods)) {
            if (!pod.isTerminating() && !evict(pod)) {
                refused.add(pod);
            }
        }
        if (refused.isEmpty()) {
            awaitDeparture(pods, around.queue.now() + DEPARTURE_PATIENCE);
        } else if (around.queue.now() < deadline) {
            around.queue.after(EVICTION_RETRY, () -> evictAll(pods, deadline));
        } else {
            fail(refused.get(0).name() + " could not be evicted in " + Durations.format(EVICTION_PATIENCE));
        }
    }

    private boolean evict(Pod pod) {
        int grace = Math.min(pod.spec().terminationGracePeriodSeconds(), LONGEST_GRACE_SECONDS);
        DeleteOptions options = new DeleteOptions(DeleteOptions.Propagation.BACKGROUND, grace);
        return around.api.evictions().evict(pod, options).status() == Evictions.Status.EVICTED;
    }

    private void awaitDeparture(List<Pod> pods, long deadline) {
        List<Pod> left = remaining(pods);
        if (left.isEmpty()) {
            around.api.delete(node, DeleteOptions.DEFAULT);
            end();
        } else if (around.queue.now() < deadline) {
            around.queue.after(DEPARTURE_POLL, () -> awaitDeparture(left, deadline));
        } else {
            fail(left.get(0).name() + " is still there after " + Durations.format(DEPARTURE_PATIENCE));
        }
    }

    private List<Pod> remaining(List<Pod> pods) {
        return pods.stream()
                .flatMap(pod -> Stream.ofNullable(around.pods.current(pod)))
                .toList();
    }

    private void fail(String why) {
        around.events.warning(node, "ScaleDownFailed", "failed to drain the node, aborting ScaleDown: " + why);
        around.setTaint(node, TO_BE_DELETED, false);
        onFailure.run();
        end();
    }

    private void end() {
        over = true;
        around.scans.soon();
    }
}
