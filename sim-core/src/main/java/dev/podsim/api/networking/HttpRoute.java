package dev.podsim.api.networking;

import dev.podsim.api.meta.Kind;
import dev.podsim.api.meta.Unstructured;

/** Stored, and not acted on yet. */
public final class HttpRoute {
    public static final Kind<Unstructured> KIND =
            Unstructured.kind("gateway.networking.k8s.io/v1", "HTTPRoute", Kind.Scope.NAMESPACED);

    private HttpRoute() {}
}
