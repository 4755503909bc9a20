package dev.podsim.run;

import dev.podsim.api.autoscaling.HorizontalPodAutoscaler;
import dev.podsim.api.core.Pod;
import dev.podsim.api.core.PodSource;
import dev.podsim.api.meta.ApiObject;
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
    private final ConfigCaveats config;
    private final Set<Omission> omissions = new LinkedHashSet<>();
    private final Set<Assumption> assumptions = new LinkedHashSet<>();
    private final List<HorizontalPodAutoscaler> autoscalers = new ArrayList<>();

    Caveats(Cluster cluster) {
        this.cluster = cluster;
        config = new ConfigCaveats(cluster.api.configs());
    }

    void note(Outcome.Change change) {
        ApiObject object = change.after();
        if (object == null) {
            return;
        }
        omissions.addAll(Omissions.of(object));
        if (object instanceof PodSource source) {
            config.note(object.namespace(), source.template().spec());
        } else if (object instanceof Pod pod) {
            config.note(object.namespace(), pod.spec());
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
        Set<Assumption> all = new LinkedHashSet<>();
        if (!cluster.spec.cluster().missingConfigBlocks()) {
            all.addAll(config.assumed());
        }
        all.addAll(assumptions);
        all.addAll(PresetCaveats.of(cluster.spec.apps()));
        autoscalers.forEach(hpa -> all.addAll(AutoscalerCaveats.defaultUse(hpa, cluster)));
        for (String image : cluster.runtime.catalog().undescribedImages()) {
            all.add(new Assumption(
                    "image " + image,
                    "has no entry in apps: starts at once, takes 1ms of CPU a request, exits on SIGTERM"));
        }
        return List.copyOf(all);
    }
}
