package dev.podsim.clusterautoscaler;

import dev.podsim.api.core.Pod;
import dev.podsim.api.policy.PodDisruptionBudget;
import dev.podsim.controller.disruption.Budgets;
import dev.podsim.engine.Durations;
import java.util.List;

/** The pods for whose sake a node is kept. */
final class Blockers {
    private static final String SAFE_TO_EVICT = "cluster-autoscaler.kubernetes.io/safe-to-evict";
    private static final String SAFE_VOLUMES = SAFE_TO_EVICT + "-local-volumes";
    private static final long SYSTEM_POD_PROTECTION = Durations.HOUR;

    private final Surroundings around;
    private final Budgets budgets;

    Blockers(Surroundings around, Budgets budgets) {
        this.around = around;
        this.budgets = budgets;
    }

    /** What keeps the first of these pods that cannot be evicted; empty if all can. */
    String among(List<Pod> pods) {
        for (Pod pod : pods) {
            String why = budgets.violations(List.of(pod)).isEmpty()
                    ? ownReason(pod)
                    : "is under a disruption budget that allows no eviction";
            if (!why.isEmpty()) {
                return pod.name() + " " + why;
            }
        }
        return "";
    }

    private String ownReason(Pod pod) {
        String safe = pod.metadata().annotations().get(SAFE_TO_EVICT);
        if ("true".equals(safe)) {
            return "";
        } else if ("false".equals(safe)) {
            return "has safe-to-evict: \"false\"";
        } else if (pod.metadata().controller() == null) {
            return "has no controller";
        } else if (hasLocalStorage(pod)) {
            return "has local storage";
        }
        boolean guarded = pod.namespace().equals("kube-system")
                && !hasBudget(pod)
                && !around.scans.reached(pod.metadata().creationTimestamp() + SYSTEM_POD_PROTECTION);
        return guarded ? "is in kube-system and has no disruption budget" : "";
    }

    private boolean hasBudget(Pod pod) {
        return around.api.store(PodDisruptionBudget.KIND).list(pod.namespace()).stream()
                .anyMatch(budget -> budget.selects(pod.labels()));
    }

    private static boolean hasLocalStorage(Pod pod) {
        List<String> safe = List.of(
                pod.metadata().annotations().getOrDefault(SAFE_VOLUMES, "").split(",", -1));
        return pod.spec().document().sequence("volumes").mappings().stream()
                .filter(volume -> !safe.contains(volume.text("name")))
                .anyMatch(volume -> volume.has("hostPath")
                        || (volume.has("emptyDir")
                                && !volume.mapping("emptyDir").text("medium").equals("Memory")));
    }
}
