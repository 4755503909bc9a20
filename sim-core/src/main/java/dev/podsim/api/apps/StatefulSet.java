package dev.podsim.api.apps;

import dev.podsim.api.core.PersistentVolumeClaim;
import dev.podsim.api.core.PodTemplate;
import dev.podsim.api.meta.ApiObject;
import dev.podsim.api.meta.Kind;
import dev.podsim.api.meta.ObjectMeta;
import dev.podsim.document.Field;
import dev.podsim.document.Mapping;
import dev.podsim.engine.Calendar;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A StatefulSet. The spec of its template has a volume for each claim template; the template's document has not. */
public record StatefulSet(ObjectMeta metadata, WorkloadSpec spec, Rollout rollout, Storage storage, Status status)
        implements Workload {
    /** Has each pod's own name, so that a Service can select just one. */
    public static final String POD_NAME_LABEL = "statefulset.kubernetes.io/pod-name";
    /** Has each pod's ordinal. */
    public static final String POD_INDEX_LABEL = "apps.kubernetes.io/pod-index";

    public static final Kind<StatefulSet> KIND =
            new Kind<>("apps/v1", "StatefulSet", Kind.Scope.NAMESPACED, StatefulSet.class, new StatefulSetCodec());

    /**
     * The fields of its spec that say in which order pods come and go.
     *
     * @param partition how many of the lowest pods an update leaves alone; null without {@code rollingUpdate}
     */
    public record Rollout(
            boolean parallel,
            int firstOrdinal,
            boolean onDelete,
            @Nullable Integer partition,
            int revisionHistoryLimit) {}

    /** Its claim templates, and when the claims made from them are deleted. */
    public record Storage(List<PersistentVolumeClaim> templates, boolean deleteWithSet, boolean deleteWhenScaled) {}

    /** Counts of its pods. Those that terminate count, except by revision. */
    public record Status(
            long observedGeneration,
            int replicas,
            int readyReplicas,
            int availableReplicas,
            int currentReplicas,
            int updatedReplicas,
            String currentRevision,
            String updateRevision)
            implements Counts {
        static final Status NEW = new Status(0, 0, 0, 0, 0, 0, "", "");
    }

    @Override
    public Kind<StatefulSet> kind() {
        return KIND;
    }

    @Override
    public StatefulSet withMetadata(ObjectMeta metadata) {
        return new StatefulSet(metadata, spec, rollout, storage, status);
    }

    public StatefulSet withStatus(Status status) {
        return new StatefulSet(metadata, spec, rollout, storage, status);
    }

    @Override
    public StatefulSet withReplicas(int replicas) {
        return new StatefulSet(metadata, spec.withReplicas(replicas), rollout, storage, status);
    }

    /** The template that one of its revisions holds. */
    public PodTemplate templateOf(ApiObject revision) {
        return Field.decode(
                ControllerRevision.template(revision),
                revision.describe(),
                template -> StatefulSetCodec.template(template, spec.document().text("serviceName"), storage));
    }

    @Override
    public boolean isComplete() {
        if (!isObserved() || status.readyReplicas < spec.replicas()) {
            return false;
        }
        return rollout.partition != null
                ? status.updatedReplicas >= spec.replicas() - rollout.partition
                : rollout.onDelete || status.updateRevision.equals(status.currentRevision);
    }

    @Override
    public int updatedReplicas() {
        return status.updatedReplicas;
    }

    @Override
    public Mapping statusDocument(Calendar calendar) {
        return Mapping.of("observedGeneration", status.observedGeneration, "readyReplicas", status.readyReplicas)
                .with("currentReplicas", status.currentReplicas)
                .with("updatedReplicas", status.updatedReplicas)
                .with("currentRevision", status.currentRevision)
                .with("updateRevision", status.updateRevision)
                .omitEmpty()
                .with("replicas", status.replicas)
                .with("availableReplicas", status.availableReplicas);
    }
}
