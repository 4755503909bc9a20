package dev.podsim.conformance;

import dev.podsim.document.Mapping;
import dev.podsim.document.Scalar;
import dev.podsim.document.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** {@code service/web}, {@code hpa/web}, {@code pdb/web} and {@code node/worker-1}. */
final class ClusterFacts {
    private ClusterFacts() {}

    static void extract(Trace trace, Facts facts) {
        trace.labelled("EndpointSlice", "kubernetes.io/service-name", "service").forEach((name, slices) -> {
            Timeline<Map<String, Integer>> endpoints = Life.history(slices).map(ClusterFacts::endpoints);
            facts.about(name).has("endpoints", endpoints.stages());
            facts.about(name).has("minReady", endpoints.min(counts -> counts.get("ready")));
        });
        for (Life hpa : trace.all("HorizontalPodAutoscaler")) {
            Facts.Subject subject = facts.about(hpa.subject("hpa"));
            scaling(hpa, trace, subject);
            autoscalerAtEnd(hpa.last(), subject);
        }
        for (Life budget : trace.all("PodDisruptionBudget")) {
            Map<String, Object> status = Fields.counts(
                    budget.last(), "expectedPods", "currentHealthy", "desiredHealthy", "disruptionsAllowed");
            facts.about(budget.subject("pdb")).has("statusAtEnd", status);
        }
        for (Life node : trace.all("Node")) {
            Facts.Subject subject = facts.about(node.subject("node"));
            Timeline<String> ready = node.timeline()
                    .map(state ->
                            Fields.nullIfEmpty(Fields.condition(state, "Ready").text("status")));
            subject.has("ready", ready.changes().pairs());
            subject.has("taintsAtEnd", taints(node.last()));
            ready.when("Unknown"::equals).ifPresent(lost -> subject.has("afterLost", afterLost(node, lost, trace)));
        }
    }

    private static Map<String, Integer> endpoints(List<Mapping> slices) {
        List<Mapping> conditions = slices.stream()
                .flatMap(slice -> slice.sequence("endpoints").mappings().stream())
                .map(endpoint -> endpoint.mapping("conditions"))
                .toList();
        Map<String, Integer> counts = new LinkedHashMap<>();
        counts.put("listed", conditions.size());
        for (String name : List.of("ready", "serving", "terminating")) {
            counts.put(name, (int)
                    conditions.stream().filter(held -> Fields.flag(held, name)).count());
        }
        return counts;
    }

    private static void scaling(Life hpa, Trace trace, Facts.Subject subject) {
        Mapping target = hpa.last().mapping("spec", "scaleTargetRef");
        for (Life workload : trace.all(target.text("kind"))) {
            if (workload.name().equals(target.text("name"))
                    && workload.namespace().equals(hpa.namespace())) {
                Timeline<Integer> sizes =
                        workload.timeline().map(Fields::replicas).changes();
                subject.has("replicas", sizes.pairs());
                subject.has(
                        "gaps",
                        Timeline.gaps(sizes.points().stream()
                                .skip(1)
                                .map(Timeline.Point::t)
                                .toList()));
            }
        }
    }

    private static void autoscalerAtEnd(Mapping hpa, Facts.Subject subject) {
        Mapping status = hpa.mapping("status");
        subject.has("desiredAtEnd", Fields.number(status, "desiredReplicas"));
        subject.has("conditionsAtEnd", Fields.verdicts(hpa, "AbleToScale", "ScalingActive", "ScalingLimited"));
        for (Mapping metric : status.sequence("currentMetrics").mappings()) {
            if (metric.mapping("resource").text("name").equals("cpu")) {
                Value utilization = metric.mapping("resource", "current").get("averageUtilization");
                subject.has("utilizationAtEnd", utilization instanceof Scalar scalar ? scalar.value() : null);
            }
        }
    }

    /** Seconds from the node's turning Unknown, which takes the phase of its heartbeats out of the picture. */
    private static Map<String, Double> afterLost(Life node, double lost, Trace trace) {
        Map<String, Optional<Double>> moments = new LinkedHashMap<>();
        for (Timeline.Point<Mapping> point : node.timeline().points()) {
            taints(point.state()).forEach(taint -> moments.putIfAbsent(taint, Optional.of(point.t())));
        }
        for (Life pod : trace.all("Pod")) {
            String app = Fields.label(pod.last(), "app");
            if (Fields.nodeName(pod.last()).equals(node.name()) && !app.isEmpty()) {
                moments.putIfAbsent(
                        app + " not ready", pod.timeline().after(lost - 1).when(state -> !Fields.isReady(state)));
                moments.putIfAbsent(app + " deleted", pod.deleted());
            }
        }
        Map<String, Double> delays = new LinkedHashMap<>();
        moments.forEach((what, moment) -> moment.ifPresent(t -> delays.put(what, Timeline.tenths(t - lost))));
        return delays;
    }

    private static List<String> taints(Mapping node) {
        return node.mapping("spec").sequence("taints").mappings().stream()
                .map(taint -> taint.text("key") + ":" + taint.text("effect"))
                .sorted()
                .toList();
    }
}
