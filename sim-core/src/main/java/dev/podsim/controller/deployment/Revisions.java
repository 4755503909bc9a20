package dev.podsim.controller.deployment;

import dev.podsim.api.apps.Deployment;
import dev.podsim.api.apps.ReplicaSet;
import dev.podsim.api.apps.WorkloadSpec;
import dev.podsim.api.meta.ObjectKey;
import dev.podsim.api.meta.ObjectMeta;
import dev.podsim.api.meta.OwnerReference;
import dev.podsim.apiserver.DeleteOptions;
import dev.podsim.controller.ControllerContext;
import dev.podsim.controller.support.TemplateHashes;
import java.util.Comparator;
import java.util.List;

/** Makes a ReplicaSet for each new template, numbers them, and deletes those that are too old. */
final class Revisions {

    private static final int LONGEST_PREFIX = 253 - 1 - TemplateHashes.LENGTH;

    private final ControllerContext context;

    Revisions(ControllerContext context) {
        this.context = context;
    }

    /** Gives the present template's ReplicaSet, if it has one, the highest revision and the Deployment's settings. */
    void refreshNewSet(Rollout rollout) {
        ReplicaSet set = rollout.newSet();
        if (set == null) {
            return;
        }
        Deployment deployment = rollout.deployment();
        int revision = Math.max(Annotations.revision(set), nextRevision(rollout));
        ObjectMeta metadata = Annotations.withCopies(set.metadata(), deployment);
        if (revision != Annotations.revision(set)) {
            metadata = Annotations.withRevision(metadata, revision);
        }
        int minReadySeconds = deployment.spec().minReadySeconds();
        if (!metadata.equals(set.metadata()) || set.spec().minReadySeconds() != minReadySeconds) {
            rollout.update(set.withMetadata(metadata).withSpec(set.spec().withMinReadySeconds(minReadySeconds)));
        }
        rollout.write(Integer.toString(revision), Progress.found(rollout, set));
    }

    /** Creates the present template's ReplicaSet. */
    ReplicaSet createNewSet(Rollout rollout, int size) {
        Deployment deployment = rollout.deployment();
        String hash = TemplateHashes.free(
                deployment.template().document(),
                free -> context.store(ReplicaSet.KIND).get(keyOf(deployment, free)) == null);
        WorkloadSpec spec = deployment.spec().forReplicaSet(Deployment.TEMPLATE_HASH_LABEL, hash);
        int revision = nextRevision(rollout);
        ObjectMeta metadata = ObjectMeta.named(keyOf(deployment, hash))
                .withLabels(spec.template().labels())
                .withOwnerReferences(List.of(OwnerReference.controlledBy(deployment)));
        metadata = Annotations.withRevision(Annotations.withCopies(metadata, deployment), revision);
        ReplicaSet set = rollout.create(new ReplicaSet(
                Annotations.withSizes(metadata, rollout), spec.withReplicas(size), ReplicaSet.Status.NEW));
        rollout.write(Integer.toString(revision), Progress.created(rollout, set));
        return set;
    }

    /** Deletes the lowest revisions over the history limit, if they are empty. */
    void trimHistory(Rollout rollout) {
        List<ReplicaSet> old = rollout.oldSets();
        old.removeIf(ReplicaSet::isTerminating);
        old.sort(Comparator.comparingInt(Annotations::revision));
        for (int i = 0; i < old.size() - rollout.deployment().rollout().revisionHistoryLimit(); i++) {
            ReplicaSet set = old.get(i);
            if (Rollout.size(set) == 0 && set.status().replicas() == 0 && set.isObserved()) {
                context.client().delete(set, DeleteOptions.DEFAULT);
            }
        }
    }

    private static int nextRevision(Rollout rollout) {
        int highest = 0;
        for (ReplicaSet old : rollout.oldSets()) {
            highest = Math.max(highest, Annotations.revision(old));
        }
        return highest + 1;
    }

    private static ObjectKey keyOf(Deployment deployment, String hash) {
        String name = deployment.name();
        return deployment.key().sibling(name.substring(0, Math.min(name.length(), LONGEST_PREFIX)) + "-" + hash);
    }
}
