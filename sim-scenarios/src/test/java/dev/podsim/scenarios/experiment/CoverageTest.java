package dev.podsim.scenarios.experiment;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podsim.Scenario;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A 95% interval should miss the exact answer about one time in twenty. */
class CoverageTest {
    private static final int REPEATS = 200;
    private static final int RUNS = 5;
    private static final double SERVICE_RATE = 100;

    @Test
    void intervalsCoverTheMeanResponseTimeOfMM1() {
        Scenario queue = Queues.MM1.with("spec.cluster.networkLatency", "0s");
        List<Sweep> sweeps = repeat(queue, Axis.of(Queues.RATE, "30/s", "60/s"));

        assertCovered(sweeps, 0, Metric.meanMs, 1000 / (SERVICE_RATE - 30));
        assertCovered(sweeps, 1, Metric.meanMs, 1000 / (SERVICE_RATE - 60));
    }

    /** With room for K, the share that is turned away is (1 - rho) rho^K / (1 - rho^(K+1)). They come in bursts. */
    @Test
    void intervalsCoverTheLossOfMM1K() {
        List<Sweep> sweeps = repeat(Queues.MM1.with(Queues.RATE, "80/s"), Axis.of("spec.apps[0].queue", 4));

        assertCovered(sweeps, 0, Metric.errorRate, 0.2 * Math.pow(0.8, 5) / (1 - Math.pow(0.8, 6)));
    }

    private static List<Sweep> repeat(Scenario scenario, Axis axis) {
        return IntStream.range(0, REPEATS)
                .mapToObj(repeat -> Experiment.ofRuns(RUNS).sweep(scenario.withSeed(1L + repeat * (long) RUNS), axis))
                .toList();
    }

    private static void assertCovered(List<Sweep> sweeps, int variant, Metric metric, double exact) {
        long covered = sweeps.stream()
                .filter(sweep -> sweep.outcomes().get(variant).estimate(metric).covers(exact))
                .count();
        System.out.println(metric + " " + exact + ": covered " + covered + " of " + REPEATS);
        assertThat(covered).isBetween(180L, 198L);
    }
}
