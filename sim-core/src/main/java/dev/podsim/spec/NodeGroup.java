package dev.podsim.spec;

import dev.podsim.api.core.Taint;
import dev.podsim.api.meta.Names;
import dev.podsim.document.Field;
import java.util.List;
import java.util.Map;

/** Nodes that are alike, named {@code name-1} to {@code name-count}. CPU and memory are what is allocatable. */
public record NodeGroup(
        String name,
        int count,
        long cpuMillis,
        long memoryBytes,
        int pods,
        Map<String, String> labels,
        List<Taint> taints) {
    public static final long DEFAULT_CPU_MILLIS = 8_000;
    public static final long DEFAULT_MEMORY_BYTES = 32L << 30;
    public static final int DEFAULT_PODS = 110;

    static final int MOST_NODES = 20_000;

    static NodeGroup decode(Field group) {
        Field name = group.get("name");
        NodeGroup decoded = new NodeGroup(
                name.text().isEmpty() ? "worker" : Names.dnsLabel(name),
                group.get("count").integer(1, 0, MOST_NODES),
                Units.cpuMillis(group.get("cpu"), DEFAULT_CPU_MILLIS),
                Units.bytes(group.get("memory"), DEFAULT_MEMORY_BYTES),
                group.get("pods").count(DEFAULT_PODS),
                Names.labels(group.get("labels")),
                group.get("taints")
                        .list(taint ->
                                taint.required().parse(Taint::parse, new Taint("", "", Taint.Effect.NoSchedule))));
        if (decoded.cpuMillis == 0) {
            group.get("cpu").reject("must be above 0");
        }
        if (decoded.memoryBytes < 1 << 20) {
            group.get("memory").reject("is less than 1Mi. Give it a unit, as in 16Gi");
        }
        Units.notBuilt(group, "autoscale");
        group.rejectUnknownFields();
        return decoded;
    }
}
