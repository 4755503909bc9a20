package dev.podsim.api.core;

import dev.podsim.api.meta.Kind;
import dev.podsim.api.meta.Unstructured;

/** Stored, and not acted on yet. */
public final class PersistentVolumeClaim {
    public static final Kind<Unstructured> KIND =
            Unstructured.kind("v1", "PersistentVolumeClaim", Kind.Scope.NAMESPACED);

    private PersistentVolumeClaim() {}
}
