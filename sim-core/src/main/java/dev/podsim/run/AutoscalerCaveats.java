package dev.podsim.run;

import dev.podsim.api.apps.Workload;
import dev.podsim.api.autoscaling.HorizontalPodAutoscaler;
import dev.podsim.api.autoscaling.Metric;
import dev.podsim.api.core.Container;
import dev.podsim.controller.podautoscaler.HorizontalController;
import dev.podsim.document.Mapping;
import dev.podsim.metrics.MetricsApis;
import dev.podsim.result.Assumption;
import dev.podsim.result.Omission;
import dev.podsim.spec.AppRule;
import dev.podsim.spec.ScenarioSpec;
import dev.podsim.spec.WorkloadName;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What an autoscaler's decisions rest on that the scenario does not say. */
final class AutoscalerCaveats {
    private AutoscalerCaveats() {}

    /** Its Pods metrics that nothing supplies. */
    static List<Omission> unknownMetrics(HorizontalPodAutoscaler hpa, MetricsApis apis) {
        List<Omission> found = new ArrayList<>();
        for (int i = 0; i < hpa.metrics().size(); i++) {
            Metric metric = hpa.metrics().get(i);
            if (metric.type() == Metric.Type.Pods && !apis.serves(metric)) {
                found.add(new Omission(
                        hpa.describe(),
                        "spec.metrics[" + i + "].pods",
                        "the metric is never available. If it counts requests, add metrics: {" + metric.name()
                                + ": requestRate}"));
            }
        }
        return found;
    }

    /** The default figures that it scales on. An image that no entry of {@code apps} describes is named anyway. */
    static List<Assumption> defaultUse(HorizontalPodAutoscaler hpa, Cluster cluster) {
        if (!(HorizontalController.find(hpa.target(), cluster.api.stores()) instanceof Workload target)) {
            return List.of();
        }
        WorkloadName name = new WorkloadName(target.kind().name(), target.key());
        List<Assumption> found = new ArrayList<>();
        for (Container container : target.spec().template().spec().containers()) {
            Optional<Mapping> given = cluster.spec.apps().stream()
                    .filter(rule -> rule.matches(name, container.name(), container.image()))
                    .map(AppRule::fields)
                    .reduce(Mapping::mergedWith);
            for (Metric metric : hpa.metrics()) {
                if (given.isPresent()
                        && metric.covers(container)
                        && isDefault(metric, given.get(), container, cluster.spec)) {
                    found.add(new Assumption(
                            hpa.describe(),
                            "scales on the default " + metric.name() + " use of container " + container.name()));
                }
            }
        }
        return found;
    }

    private static boolean isDefault(Metric metric, Mapping app, Container container, ScenarioSpec spec) {
        Mapping cpu = app.mapping("cpu");
        boolean mayServe = !spec.traffic().isEmpty() && !container.ports().isEmpty();
        return metric.measures(Metric.CPU)
                ? !cpu.has("perRequest") && (mayServe || !cpu.has("idle"))
                : metric.measures(Metric.MEMORY) && !app.has("memory");
    }
}
