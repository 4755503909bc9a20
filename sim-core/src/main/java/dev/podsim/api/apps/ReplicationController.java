package dev.podsim.api.apps;

import dev.podsim.api.meta.Kind;
import dev.podsim.api.meta.Unstructured;

/** Stored, and not acted on yet. */
public final class ReplicationController {
    public static final Kind<Unstructured> KIND =
            Unstructured.kind("v1", "ReplicationController", Kind.Scope.NAMESPACED);

    private ReplicationController() {}
}
