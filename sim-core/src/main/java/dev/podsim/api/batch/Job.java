package dev.podsim.api.batch;

import dev.podsim.api.meta.Kind;
import dev.podsim.api.meta.Unstructured;

/** Stored, and not acted on yet. */
public final class Job {
    public static final Kind<Unstructured> KIND = Unstructured.kind("batch/v1", "Job", Kind.Scope.NAMESPACED);

    private Job() {}
}
