package dev.podsim.scenarios.experiment;

import dev.podsim.Scenario;
import dev.podsim.document.FieldPath;
import dev.podsim.document.Mapping;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Makes the variants of a sweep, and refuses a design whose answer would mislead. */
final class Variants {
    private Variants() {}

    /** How many there would be, or some number above any limit. */
    static long count(List<Axis> axes) {
        return axes.stream()
                .mapToLong(axis -> axis.values().size())
                .reduce(1, (product, size) -> Math.min(Integer.MAX_VALUE, product * size));
    }

    static List<Variant> of(Scenario base, List<Axis> axes) {
        List<FieldPath> paths =
                axes.stream().map(axis -> FieldPath.parse(axis.path())).toList();
        for (FieldPath path : paths) {
            if (paths.indexOf(path) != paths.lastIndexOf(path)) {
                throw Refusals.of(path + " is varied twice. Give all its values at once");
            }
        }
        List<Mapping> combinations = List.of(Mapping.EMPTY);
        for (Axis axis : axes) {
            combinations = combinations.stream()
                    .flatMap(earlier -> axis.values().stream().map(value -> earlier.with(axis.path(), value)))
                    .toList();
        }
        List<Variant> variants =
                combinations.stream().map(values -> variant(base, values)).toList();
        for (Variant variant : variants) {
            paths.forEach(path -> Relevance.checkField(path, variant.scenario()));
            Relevance.checkResources(base, variant.scenario());
        }
        int stride = variants.size();
        for (Axis axis : axes) {
            stride /= axis.values().size();
            checkVaries(axis, stride, variants);
        }
        return variants;
    }

    private static Variant variant(Scenario base, Mapping values) {
        String name = values.entries().entrySet().stream()
                .map(entry -> entry.getKey() + "=" + Axis.text(entry.getValue()))
                .collect(Collectors.joining(", "));
        return new Variant(name, values, Refusals.within(name, () -> base.with(values.entries())));
    }

    /** Variants that lie a stride apart differ in this axis alone. */
    private static void checkVaries(Axis axis, int stride, List<Variant> variants) {
        int size = axis.values().size();
        if (size > 1
                && IntStream.range(0, variants.size())
                        .filter(index -> index / stride % size > 0)
                        .allMatch(index -> Relevance.meanTheSame(
                                variants.get(index).scenario(),
                                variants.get(index - stride).scenario()))) {
            throw Refusals.of("varying " + axis.path() + " changes nothing: all its values give the same scenario");
        }
    }
}
