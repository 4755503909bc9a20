package dev.podsim.api.batch;

import dev.podsim.api.meta.Kind;
import dev.podsim.api.meta.Unstructured;

/** Stored, and not acted on yet. */
public final class CronJob {
    public static final Kind<Unstructured> KIND = Unstructured.kind("batch/v1", "CronJob", Kind.Scope.NAMESPACED);

    private CronJob() {}
}
