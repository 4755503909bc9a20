package dev.podsim.api.apps;

import dev.podsim.api.meta.IntOrPercent;
import dev.podsim.api.meta.Kind;
import dev.podsim.api.meta.ObjectMeta;
import dev.podsim.document.Mapping;
import dev.podsim.engine.Calendar;

/** A DaemonSet. The {@code replicas} of its spec mean nothing: its controller counts the nodes. */
public record DaemonSet(ObjectMeta metadata, WorkloadSpec spec, Rollout rollout, Status status) implements Workload {
    public static final Kind<DaemonSet> KIND =
            new Kind<>("apps/v1", "DaemonSet", Kind.Scope.NAMESPACED, DaemonSet.class, new DaemonSetCodec());

    /** The fields of its spec that steer an update. Percentages are of the nodes that should run it, rounded up. */
    public record Rollout(
            boolean onDelete, IntOrPercent maxSurge, IntOrPercent maxUnavailable, int revisionHistoryLimit) {
        /** Whether a node gets its new pod before it loses the old one. */
        public boolean surges() {
            return !onDelete && maxSurge.value() > 0;
        }
    }

    /** Counts of nodes, each by its oldest pod. */
    public record Status(
            long observedGeneration,
            int desiredNumberScheduled,
            int currentNumberScheduled,
            int updatedNumberScheduled,
            int numberReady,
            int numberAvailable,
            int numberMisscheduled)
            implements Counts {
        static final Status NEW = new Status(0, 0, 0, 0, 0, 0, 0);

        @Override
        public int readyReplicas() {
            return numberReady;
        }

        @Override
        public int availableReplicas() {
            return numberAvailable;
        }
    }

    @Override
    public Kind<DaemonSet> kind() {
        return KIND;
    }

    @Override
    public DaemonSet withMetadata(ObjectMeta metadata) {
        return new DaemonSet(metadata, spec, rollout, status);
    }

    public DaemonSet withStatus(Status status) {
        return new DaemonSet(metadata, spec, rollout, status);
    }

    @Override
    public DaemonSet withReplicas(int replicas) {
        return this;
    }

    @Override
    public boolean isScalable() {
        return false;
    }

    @Override
    public int desiredReplicas() {
        return status.desiredNumberScheduled;
    }

    @Override
    public boolean isComplete() {
        return isObserved()
                && (rollout.onDelete || status.updatedNumberScheduled >= status.desiredNumberScheduled)
                && status.numberAvailable >= status.desiredNumberScheduled;
    }

    @Override
    public int updatedReplicas() {
        return status.updatedNumberScheduled;
    }

    @Override
    public Mapping statusDocument(Calendar calendar) {
        return Mapping.of("observedGeneration", status.observedGeneration, "numberAvailable", status.numberAvailable)
                .with("numberUnavailable", status.desiredNumberScheduled - status.numberAvailable)
                .with("updatedNumberScheduled", status.updatedNumberScheduled)
                .omitEmpty()
                .with("desiredNumberScheduled", status.desiredNumberScheduled)
                .with("currentNumberScheduled", status.currentNumberScheduled)
                .with("numberReady", status.numberReady)
                .with("numberMisscheduled", status.numberMisscheduled);
    }
}
