package dev.podsim.scenarios.check;

import dev.podsim.api.meta.Quantity;
import dev.podsim.document.Mapping;
import java.util.List;
import java.util.function.LongFunction;

/** Patches that raise a limit, for containers whose use is described. */
final class ResourceRemedies {
    private static final List<Double> FACTORS = List.of(1.25, 1.5, 2.0, 3.0, 4.0, 8.0, 16.0);
    private static final long MEBIBYTE = 1 << 20;

    private ResourceRemedies() {}

    static List<Patch> cpu(Bench bench) {
        return raised(bench, "cpu", bench.container().limits().cpuMillis(), Quantity::ofMillis);
    }

    static List<Patch> memory(Bench bench) {
        return raised(bench, "memory", bench.container().limits().memoryBytes() / MEBIBYTE, Quantity::mebibytes);
    }

    private static List<Patch> raised(Bench bench, String resource, long limit, LongFunction<Quantity> quantity) {
        return FACTORS.stream()
                .filter(factor -> limit > 0)
                .map(factor -> Mapping.of(
                        resource,
                        quantity.apply((long) Math.ceil(limit * factor)).toString()))
                .map(limits -> Templates.inContainer(bench, Mapping.of("resources", Mapping.of("limits", limits))))
                .toList();
    }
}
