package dev.podsim.api.core;

import dev.podsim.api.meta.Kind;
import dev.podsim.api.meta.Unstructured;

/** Stored, and not acted on yet. */
public final class LimitRange {
    public static final Kind<Unstructured> KIND = Unstructured.kind("v1", "LimitRange", Kind.Scope.NAMESPACED);

    private LimitRange() {}
}
