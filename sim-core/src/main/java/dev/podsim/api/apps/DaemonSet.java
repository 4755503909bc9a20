package dev.podsim.api.apps;

import dev.podsim.api.meta.Kind;
import dev.podsim.api.meta.Unstructured;

/** Stored, and not acted on yet. */
public final class DaemonSet {
    public static final Kind<Unstructured> KIND = Unstructured.kind("apps/v1", "DaemonSet", Kind.Scope.NAMESPACED);

    private DaemonSet() {}
}
