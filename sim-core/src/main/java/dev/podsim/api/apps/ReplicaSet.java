package dev.podsim.api.apps;

import dev.podsim.api.meta.Codec;
import dev.podsim.api.meta.Condition;
import dev.podsim.api.meta.Conditions;
import dev.podsim.api.meta.Kind;
import dev.podsim.api.meta.ObjectMeta;
import dev.podsim.document.Field;
import dev.podsim.document.Mapping;

/** A ReplicaSet. */
public record ReplicaSet(ObjectMeta metadata, WorkloadSpec spec, Status status) implements Replicated {
    /** The condition that it has, and its Deployment with it, while its pods are refused. */
    public static final String REPLICA_FAILURE = "ReplicaFailure";

    public static final Kind<ReplicaSet> KIND =
            new Kind<>("apps/v1", "ReplicaSet", Kind.Scope.NAMESPACED, ReplicaSet.class, new Codec<>() {
                @Override
                public Mapping withDefaults(Mapping manifest) {
                    return manifest.editIfPresent("spec", WorkloadSpec::withDefaults);
                }

                @Override
                public ReplicaSet decode(ObjectMeta metadata, Field manifest) {
                    return new ReplicaSet(
                            metadata, WorkloadSpec.decode(manifest.get("spec").required()), Status.NEW);
                }

                @Override
                public ReplicaSet update(ReplicaSet current, ReplicaSet wanted, Field manifest) {
                    current.spec.checkUpdate(wanted.spec, manifest.get("spec"));
                    return wanted.withStatus(current.status);
                }
            });

    /** Counts of its pods that are neither terminating nor finished. */
    public record Status(
            long observedGeneration, int replicas, int readyReplicas, int availableReplicas, Conditions conditions)
            implements Counts {
        /** Before its controller's first pass. */
        public static final Status NEW = new Status(0, 0, 0, 0, Conditions.NONE);

        public Status withCondition(Condition condition) {
            return new Status(
                    observedGeneration, replicas, readyReplicas, availableReplicas, conditions.with(condition));
        }
    }

    @Override
    public Kind<ReplicaSet> kind() {
        return KIND;
    }

    @Override
    public ReplicaSet withMetadata(ObjectMeta metadata) {
        return new ReplicaSet(metadata, spec, status);
    }

    public ReplicaSet withSpec(WorkloadSpec spec) {
        return new ReplicaSet(metadata, spec, status);
    }

    @Override
    public ReplicaSet withStatus(Status status) {
        return new ReplicaSet(metadata, spec, status);
    }

    @Override
    public ReplicaSet withReplicas(int replicas) {
        return withSpec(spec.withReplicas(replicas));
    }
}
