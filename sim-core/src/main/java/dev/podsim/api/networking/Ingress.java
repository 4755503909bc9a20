package dev.podsim.api.networking;

import dev.podsim.api.meta.Kind;
import dev.podsim.api.meta.Unstructured;

/** Stored, and not acted on yet. */
public final class Ingress {
    public static final Kind<Unstructured> KIND =
            Unstructured.kind("networking.k8s.io/v1", "Ingress", Kind.Scope.NAMESPACED);

    private Ingress() {}
}
