package dev.podsim.controller.deployment;

import dev.podsim.api.apps.ReplicaSet;
import dev.podsim.controller.support.ReplicaSets;
import java.util.function.ToIntFunction;

/**
 * Grows the new ReplicaSet as far as maxSurge allows, or else shrinks the old ones as far as maxUnavailable does. With
 * 10 replicas, a surge of 3 and 2 unavailable, (old, new) goes (10, 3), (8, 3), (8, 5), and then waits for a new pod.
 */
final class RollingUpdate {
    private RollingUpdate() {}

    static void step(Rollout rollout, Revisions revisions) {
        ReplicaSet newSet = rollout.newSet();
        if (newSet == null) {
            newSet = revisions.createNewSet(rollout, grown(rollout, 0));
        }
        if (!rollout.resize(newSet, grown(rollout, Rollout.size(newSet)))) {
            shrinkOldSets(rollout, newSet);
        }
    }

    private static int grown(Rollout rollout, int size) {
        return Math.min(rollout.replicas(), size + Math.max(0, rollout.maxReplicas() - rollout.sum(Rollout::size)));
    }

    private static void shrinkOldSets(Rollout rollout, ReplicaSet newSet) {
        int budget = rollout.sum(Rollout::size) - rollout.minAvailable() - unavailable(newSet);
        if (budget > 0) {
            removeOldestFirst(rollout, budget, RollingUpdate::unavailable);
            removeOldestFirst(rollout, rollout.sum(ReplicaSets::available) - rollout.minAvailable(), Rollout::size);
        }
    }

    private static void removeOldestFirst(Rollout rollout, int most, ToIntFunction<ReplicaSet> removable) {
        int left = most;
        for (ReplicaSet set : rollout.oldSets()) {
            int removed = Math.max(0, Math.min(left, removable.applyAsInt(set)));
            rollout.resize(set, Rollout.size(set) - removed);
            left -= removed;
        }
    }

    private static int unavailable(ReplicaSet set) {
        return Rollout.size(set) - ReplicaSets.available(set);
    }
}
