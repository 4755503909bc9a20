package dev.podsim.scenarios.check;

import dev.podsim.api.core.Container;
import dev.podsim.document.Mapping;
import java.util.List;

/** Patches of a workload's pod template. */
final class Templates {
    private Templates() {}

    /** Sets fields of the pod's spec. */
    static Patch pod(Bench bench, Mapping fields) {
        return Patch.of(bench.subject().manifest(), Mapping.of("template", Mapping.of("spec", fields)));
    }

    /** The fields of a pod's spec that set these in the container that is drilled. */
    static Mapping container(Bench bench, Mapping fields) {
        Container container = bench.container();
        return Mapping.of(
                container.role() == Container.Role.APP ? "containers" : "initContainers",
                List.of(Mapping.of("name", container.name()).withAll(fields)));
    }

    static Patch inContainer(Bench bench, Mapping fields) {
        return pod(bench, container(bench, fields));
    }
}
