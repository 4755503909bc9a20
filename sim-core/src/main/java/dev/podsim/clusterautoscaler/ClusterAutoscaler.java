package dev.podsim.clusterautoscaler;

import dev.podsim.apiserver.ApiServer;
import dev.podsim.controller.disruption.Budgets;
import dev.podsim.engine.EventQueue;
import dev.podsim.engine.Seed;
import dev.podsim.measure.Story;
import dev.podsim.scheduler.Profile;
import dev.podsim.spec.NodeGroup;
import java.util.List;

/** Adds nodes for pods that fit nowhere, and removes those that are little used. */
public final class ClusterAutoscaler {
    private ClusterAutoscaler() {}

    /** Starts it, if a group has {@code autoscale}. The groups' first nodes are created afterwards. */
    public static void start(
            List<NodeGroup> groups,
            ApiServer api,
            EventQueue queue,
            Profile profile,
            Budgets budgets,
            Seed seed,
            Story story) {}
}
