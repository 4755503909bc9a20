package dev.podsim.run;

import dev.podsim.api.Kinds;
import dev.podsim.api.autoscaling.HorizontalPodAutoscaler;
import dev.podsim.api.core.ConfigReferences;
import dev.podsim.api.core.Pod;
import dev.podsim.api.core.PodSource;
import dev.podsim.api.core.PodSpec;
import dev.podsim.api.meta.ApiObject;
import dev.podsim.api.meta.Kind;
import dev.podsim.api.meta.ObjectKey;
import dev.podsim.fidelity.Omissions;
import dev.podsim.kubectl.Outcome;
import dev.podsim.result.Assumption;
import dev.podsim.result.Omission;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Collects what a run assumed and what it left out, from the objects that the user wrote. */
final class Caveats {
    private final Cluster cluster;
    private final Set<Omission> omissions = new LinkedHashSet<>();
    private final Set<Assumption> assumptions = new LinkedHashSet<>();
    private final List<HorizontalPodAutoscaler> autoscalers = new ArrayList<>();

    Caveats(Cluster cluster) {
        this.cluster = cluster;
    }

    void note(Outcome.Change change) {
        ApiObject object = change.after();
        if (object == null) {
            return;
        }
        omissions.addAll(Omissions.of(object));
        if (object instanceof PodSource source) {
            noteMissingConfig(object, source.template().spec());
        } else if (object instanceof Pod pod) {
            noteMissingConfig(object, pod.spec());
        } else if (object instanceof HorizontalPodAutoscaler hpa) {
            autoscalers.add(hpa);
            omissions.addAll(AutoscalerCaveats.unknownMetrics(hpa, cluster.metrics));
        }
    }

    void assume(Assumption assumption) {
        assumptions.add(assumption);
    }

    List<Omission> notModelled() {
        return List.copyOf(omissions);
    }

    List<Assumption> assumed() {
        Set<Assumption> all = new LinkedHashSet<>(assumptions);
        autoscalers.forEach(hpa -> all.addAll(AutoscalerCaveats.defaultUse(hpa, cluster)));
        for (String image : cluster.runtime.catalog().undescribedImages()) {
            all.add(new Assumption(
                    "image " + image,
                    "has no entry in apps: starts at once, takes 1ms of CPU a request, exits on SIGTERM"));
        }
        return List.copyOf(all);
    }

    private void noteMissingConfig(ApiObject owner, PodSpec spec) {
        for (ConfigReferences.Reference reference : ConfigReferences.of(spec)) {
            Kind<?> kind = Kinds.of("v1", reference.kind());
            ObjectKey key = owner.key().sibling(reference.name());
            boolean everyNamespaceHasIt = reference.name().equals("kube-root-ca.crt");
            if (!reference.optional()
                    && !everyNamespaceHasIt
                    && cluster.api.store(kind).get(key) == null) {
                assumptions.add(new Assumption(kind.describe(key), "exists"));
            }
        }
    }
}
