package dev.podsim.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.podsim.Scenario;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/**
 * The bands of single runs are wide. This holds the mean over 20 seeds to the recorded mean, in every rollout that lost
 * 20 requests or more, and writes the table of docs/fidelity.md to {@code target/rollout-accuracy.md}.
 */
class RolloutAccuracyTest {
    private static final int SEEDS = 20;

    @Test
    void meanFailuresAreCloseToTheRecordedOnes() throws IOException {
        assertClose("rollout-", 12, 0.05);
    }

    @Test
    void andSoTheyAreBehindProxies() throws IOException {
        assertClose("edge-", 6, 0.08);
    }

    private static void assertClose(String prefix, int cases, double medianError) throws IOException {
        List<Double> errors = new ArrayList<>();
        List<String> table = new ArrayList<>();
        for (ReferenceCase reference : ReferenceCase.all()) {
            if (reference.path().startsWith("node/" + prefix)) {
                double recorded = recordedMean(reference);
                Scenario scenario = reference.scenario();
                double simulated = LongStream.rangeClosed(1, SEEDS)
                        .map(seed -> scenario.withSeed(seed).run().requests().failed())
                        .average()
                        .orElseThrow();
                String error = "";
                if (recorded >= 20) {
                    errors.add(Math.abs(simulated / recorded - 1));
                    error = String.format(Locale.ROOT, "%+.1f%%", 100 * (simulated / recorded - 1));
                }
                table.add(String.format(
                        Locale.ROOT, "| %s | %.1f | %.1f | %s |", reference.name(), recorded, simulated, error));
            }
        }
        Files.write(Path.of("target/" + prefix + "accuracy.md"), table);

        Collections.sort(errors);
        assertThat(errors).hasSize(cases);
        assertThat((errors.get((cases - 1) / 2) + errors.get(cases / 2)) / 2)
                .as("median error in %s", table)
                .isLessThan(medianError);
        assertThat(errors.get(cases - 1)).as("worst error in %s", table).isLessThan(0.25);
    }

    private static double recordedMean(ReferenceCase reference) throws IOException {
        JsonNode failed = reference.expected().get(0).entry();
        assertThat(failed.path("result").asText()).isEqualTo("requests.failed");
        return failed.required("recorded")
                .valueStream()
                .mapToInt(JsonNode::asInt)
                .average()
                .orElseThrow();
    }
}
