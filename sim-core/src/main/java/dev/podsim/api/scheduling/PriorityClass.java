package dev.podsim.api.scheduling;

import dev.podsim.api.meta.ApiObject;
import dev.podsim.api.meta.Kind;
import dev.podsim.api.meta.ObjectKey;
import dev.podsim.api.meta.ObjectMeta;
import dev.podsim.document.Mapping;
import java.util.List;

/** A named priority for pods. */
public record PriorityClass(
        ObjectMeta metadata, int value, boolean globalDefault, String preemptionPolicy, Mapping content)
        implements ApiObject {
    /** The default {@code preemptionPolicy}. */
    public static final String PREEMPT_LOWER_PRIORITY = "PreemptLowerPriority";
    /** From here up a pod is critical, and is never evicted by its kubelet. */
    public static final int SYSTEM_CLUSTER_CRITICAL = 2_000_000_000;

    public static final int SYSTEM_NODE_CRITICAL = SYSTEM_CLUSTER_CRITICAL + 1000;

    public static final Kind<PriorityClass> KIND = new Kind<>(
            "scheduling.k8s.io/v1", "PriorityClass", Kind.Scope.CLUSTER, PriorityClass.class, new PriorityClassCodec());

    /** The two classes that every cluster has. */
    public static List<PriorityClass> builtIn() {
        return List.of(
                system("system-node-critical", SYSTEM_NODE_CRITICAL),
                system("system-cluster-critical", SYSTEM_CLUSTER_CRITICAL));
    }

    private static PriorityClass system(String name, int value) {
        ObjectMeta metadata = ObjectMeta.named(ObjectKey.clusterScoped(name));
        return new PriorityClass(metadata, value, false, PREEMPT_LOWER_PRIORITY, Mapping.of("value", value));
    }

    @Override
    public Kind<PriorityClass> kind() {
        return KIND;
    }

    @Override
    public PriorityClass withMetadata(ObjectMeta metadata) {
        return new PriorityClass(metadata, value, globalDefault, preemptionPolicy, content);
    }
}
