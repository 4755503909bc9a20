package dev.podsim.run;

import dev.podsim.api.Manifest;
import dev.podsim.api.apps.Deployment;
import dev.podsim.api.apps.Workload;
import dev.podsim.api.apps.WorkloadSpec;
import dev.podsim.api.autoscaling.HorizontalPodAutoscaler;
import dev.podsim.api.core.Node;
import dev.podsim.api.core.Pod;
import dev.podsim.api.core.PodSource;
import dev.podsim.api.core.Resources;
import dev.podsim.api.keda.ScaledObject;
import dev.podsim.api.meta.ApiObject;
import dev.podsim.spec.NodeGroup;
import dev.podsim.spec.Plan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToLongFunction;

/** The nodes that a cluster starts with. */
final class Nodes {
    private static final List<String> ZONES = List.of("a", "b", "c");
    /** Pods never pack a node to the brim. */
    private static final double USABLE = 0.8;

    private static final int MOST_DEFAULT_NODES = 6000;

    private Nodes() {}

    static List<Node> of(Plan plan) {
        List<Node> nodes = new ArrayList<>();
        for (NodeGroup group : plan.spec().nodes()) {
            for (int number = 1; number <= group.count(); number++) {
                nodes.add(group.node(number, 0));
            }
        }
        if (plan.spec().nodes().isEmpty()) {
            NodeGroup group =
                    fitting(plan.manifests().stream().map(Manifest::object).toList());
            for (int i = 0; i < group.count(); i++) {
                Node node = group.node(i + 1, 0);
                Map<String, String> labels = new TreeMap<>(node.labels());
                labels.put(Node.ZONE_LABEL, ZONES.get(i % ZONES.size()));
                nodes.add(node.withMetadata(node.metadata().withLabels(labels)));
            }
        }
        return nodes;
    }

    /** Three default nodes, or larger and more ones if the manifests at their largest need them. */
    private static NodeGroup fitting(List<ApiObject> objects) {
        Map<HorizontalPodAutoscaler.ScaleTarget, Integer> ceilings = autoscalerCeilings(objects);
        Map<Resources, Long> pods = new LinkedHashMap<>();
        for (ApiObject object : objects) {
            if (object instanceof Workload workload) {
                int replicas = Math.max(
                        workload.spec().replicas(),
                        ceilings.getOrDefault(HorizontalPodAutoscaler.ScaleTarget.of(object), 0));
                long surge = workload.withReplicas(replicas) instanceof Deployment largest
                        ? Math.min(replicas, largest.maxSurge())
                        : 0;
                pods.merge(workload.spec().template().spec().requests(), replicas + surge, Long::sum);
            } else if (object instanceof PodSource source) {
                pods.merge(source.template().spec().requests(), 1L, Long::sum);
            } else if (object instanceof Pod pod) {
                pods.merge(pod.spec().requests(), 1L, Long::sum);
            }
        }
        Resources largest = pods.keySet().stream().reduce(Resources.NONE, Resources::max);
        long cpu = roomFor(largest.cpuMillis(), NodeGroup.DEFAULT_CPU_MILLIS);
        long memory = roomFor(largest.memoryBytes(), NodeGroup.DEFAULT_MEMORY_BYTES);
        double needed = Math.max(
                nodesFor(pods, requests -> NodeGroup.DEFAULT_PODS),
                Math.max(
                        nodesFor(pods, requests -> cpu / Math.max(1, requests.cpuMillis())),
                        nodesFor(pods, requests -> memory / Math.max(1, requests.memoryBytes()))));
        int count = needed <= ZONES.size() * USABLE ? ZONES.size() : (int) Math.ceil(needed / USABLE);
        return new NodeGroup(
                "worker",
                Math.min(count, MOST_DEFAULT_NODES),
                cpu,
                memory,
                NodeGroup.DEFAULT_PODS,
                Map.of(),
                List.of(),
                null);
    }

    private static double nodesFor(Map<Resources, Long> pods, ToLongFunction<Resources> perNode) {
        double nodes = 0;
        for (Map.Entry<Resources, Long> entry : pods.entrySet()) {
            nodes += (double) entry.getValue() / perNode.applyAsLong(entry.getKey());
        }
        return nodes;
    }

    private static long roomFor(long request, long usual) {
        long size = usual;
        while (size < request) {
            size *= 2;
        }
        return size;
    }

    /** Each autoscaler's maxReplicas, by its target. */
    private static Map<HorizontalPodAutoscaler.ScaleTarget, Integer> autoscalerCeilings(List<ApiObject> objects) {
        Map<HorizontalPodAutoscaler.ScaleTarget, Integer> ceilings = new HashMap<>();
        for (ApiObject object : objects) {
            ApiObject scaler = object instanceof ScaledObject scaled ? scaled.autoscaler() : object;
            if (scaler instanceof HorizontalPodAutoscaler hpa) {
                ceilings.merge(hpa.target(), Math.min(hpa.maxReplicas(), WorkloadSpec.MOST_REPLICAS), Math::max);
            }
        }
        return ceilings;
    }
}
