package dev.podsim.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * One test for each reference case. {@code -Dpodsim.cases=rollout-,theory/} keeps those whose name or path has one of
 * these prefixes, and {@code -Dpodsim.seeds=20} runs each on seeds 1 to 20 instead of on its own.
 */
class ConformanceTest {
    @TestFactory
    Stream<DynamicTest> referenceCases() throws IOException {
        List<String> prefixes = List.of(System.getProperty("podsim.cases", "").split(","));
        int seeds = Integer.parseInt(System.getProperty("podsim.seeds", "0"));
        List<ReferenceCase> cases = ReferenceCase.all().stream()
                .filter(it -> prefixes.stream()
                        .anyMatch(prefix ->
                                it.name().startsWith(prefix) || it.path().startsWith(prefix)))
                .toList();
        assertThat(cases).as("cases that start with %s", prefixes).isNotEmpty();
        return cases.stream().map(it -> DynamicTest.dynamicTest(it.path(), () -> check(it, seeds)));
    }

    private static void check(ReferenceCase reference, int seeds) throws IOException {
        assertThat(reference.isToBeCured() || !reference.expected().isEmpty())
                .as("%s expects something", reference.path())
                .isTrue();
        List<String> differences =
                new ArrayList<>(seeds == 0 ? reference.differences(UnaryOperator.identity()) : List.of());
        for (long seed : LongStream.rangeClosed(1, seeds).toArray()) {
            reference
                    .differences(scenario -> scenario.withSeed(seed))
                    .forEach(difference -> differences.add("seed " + seed + ": " + difference));
        }
        assertThat(differences)
                .withFailMessage(() -> reference.path() + "\n" + String.join("\n", differences))
                .isEmpty();
    }
}
