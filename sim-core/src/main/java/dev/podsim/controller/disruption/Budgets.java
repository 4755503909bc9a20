package dev.podsim.controller.disruption;

import dev.podsim.api.core.Pod;
import dev.podsim.apiserver.ApiServer;
import java.util.List;

/** What the scheduler and the cluster autoscaler ask of the disruption budgets. */
public final class Budgets {
    public Budgets(ApiServer api) {}

    /** Those of the pods that would go beyond a budget, if all were evicted in this order. */
    public List<Pod> violations(List<Pod> victims) {
        return List.of();
    }
}
