package dev.podsim.api.policy;

import dev.podsim.api.meta.Kind;
import dev.podsim.api.meta.Unstructured;

/** Stored, and not acted on yet. */
public final class PodDisruptionBudget {
    public static final Kind<Unstructured> KIND =
            Unstructured.kind("policy/v1", "PodDisruptionBudget", Kind.Scope.NAMESPACED);

    private PodDisruptionBudget() {}
}
