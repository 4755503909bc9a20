package dev.podsim.conformance;

import dev.podsim.document.Mapping;
import dev.podsim.result.WatchEvent;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * {@code kubelet/POD}: what the kubelet did to one pod. Times are from its binding, or from its deletion in {@code gone},
 * {@code endpoint} and {@code ...AfterDelete}. A key is absent if the thing never happened.
 */
final class KubeletFacts {
    private final List<String> phases = new ArrayList<>();
    private final List<Double> ready = new ArrayList<>();
    private final List<Double> unready = new ArrayList<>();
    private final Map<String, ContainerRuns> containers = new LinkedHashMap<>();
    /** When its endpoint ceased to be ready, ceased to be serving, and began to be terminating. */
    private final Map<String, Double> endpoint = new LinkedHashMap<>();

    private @Nullable Double bound;
    private @Nullable Double deleted;
    private @Nullable Double removed;

    private KubeletFacts() {}

    static void extract(Trace trace, Facts facts) {
        Map<String, KubeletFacts> pods = new LinkedHashMap<>();
        for (WatchEvent event : trace.events()) {
            Mapping object = event.object();
            if (object.text("kind").equals("Pod")) {
                pods.computeIfAbsent(Fields.name(object), name -> new KubeletFacts())
                        .see(event);
            } else if (object.text("kind").equals("EndpointSlice")) {
                for (Mapping entry : object.sequence("endpoints").mappings()) {
                    KubeletFacts pod = pods.get(entry.mapping("targetRef").text("name"));
                    if (pod != null && pod.deleted != null) {
                        pod.seeEndpoint(Trace.seconds(event), entry.mapping("conditions"));
                    }
                }
            }
        }
        pods.forEach((name, pod) -> {
            if (pod.bound != null) {
                facts.put("kubelet/" + name, pod.summary());
            }
        });
    }

    private void see(WatchEvent event) {
        double t = Trace.seconds(event);
        Mapping pod = event.object();
        Mapping status = pod.mapping("status");
        if (bound == null && !Fields.nodeName(pod).isEmpty()) {
            bound = t;
        }
        if (deleted == null && Fields.isTerminating(pod)) {
            deleted = t;
        }
        if (event.type() == WatchEvent.Type.DELETED) {
            removed = t;
        }
        if (!status.text("phase").isEmpty() && !status.text("phase").equals(phase())) {
            phases.add(status.text("phase"));
        }
        if (Fields.isReady(pod) != isReady()) {
            (isReady() ? unready : ready).add(t);
        }
        for (String key : List.of("initContainerStatuses", "containerStatuses")) {
            for (Mapping container : status.sequence(key).mappings()) {
                containers
                        .computeIfAbsent(container.text("name"), name -> new ContainerRuns())
                        .see(t, container);
            }
        }
    }

    private void seeEndpoint(double t, Mapping conditions) {
        for (String name : List.of("ready", "serving", "terminating")) {
            if (conditions.text(name).equals(name.equals("terminating") ? "true" : "false")) {
                endpoint.putIfAbsent(name, between(deleted, t));
            }
        }
    }

    private @Nullable String phase() {
        return phases.isEmpty() ? null : phases.get(phases.size() - 1);
    }

    private boolean isReady() {
        return ready.size() > unready.size();
    }

    private Map<String, Object> summary() {
        Map<String, Object> found = new LinkedHashMap<>();
        found.put("phase", phase());
        found.put("phases", phases);
        found.put("ready", since(bound, ready));
        found.put("unready", since(bound, unready));
        found.put("everReady", !ready.isEmpty());
        found.put("endsReady", isReady());
        found.put("startOrder", order(ContainerRuns::hasStarted, ContainerRuns.BY_FIRST_START));
        found.put("stopOrder", order(ContainerRuns::hasExited, ContainerRuns.BY_FIRST_EXIT));
        found.put("endpoint", endpoint);
        Map<String, Object> runs = new LinkedHashMap<>();
        containers.forEach((name, container) -> runs.put(name, container.summary(bound, deleted)));
        found.put("containers", runs);
        if (deleted != null && removed != null) {
            found.put("gone", between(deleted, removed));
        }
        if (deleted != null && !unready.isEmpty()) {
            found.put("unreadyAfterDelete", between(deleted, unready.get(unready.size() - 1)));
        }
        return found;
    }

    private List<String> order(Predicate<ContainerRuns> included, Comparator<ContainerRuns> order) {
        return containers.entrySet().stream()
                .filter(entry -> included.test(entry.getValue()))
                .sorted(Map.Entry.comparingByValue(order))
                .map(Map.Entry::getKey)
                .toList();
    }

    static List<Double> since(double origin, List<Double> times) {
        return times.stream().map(t -> between(origin, t)).toList();
    }

    static double between(double earlier, double later) {
        return Timeline.round(later - earlier, 2);
    }
}
