package dev.podsim.api.keda;

import dev.podsim.api.meta.Kind;
import dev.podsim.api.meta.Unstructured;

/** Stored, and not acted on yet. */
public final class ScaledObject {
    public static final Kind<Unstructured> KIND =
            Unstructured.kind("keda.sh/v1alpha1", "ScaledObject", Kind.Scope.NAMESPACED);

    private ScaledObject() {}
}
