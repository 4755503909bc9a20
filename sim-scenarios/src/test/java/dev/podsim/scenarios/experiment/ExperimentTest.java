package dev.podsim.scenarios.experiment;

import static dev.podsim.scenarios.experiment.Queues.CONTAINER;
import static dev.podsim.scenarios.experiment.Queues.MM1;
import static dev.podsim.scenarios.experiment.Queues.RATE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.podsim.Scenario;
import dev.podsim.document.BadInputException;
import dev.podsim.scenarios.ScenarioFiles;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExperimentTest {
    /** What is refused must be refused before any run. */
    private static final Experiment NEVER_RUN = Experiment.ofRuns(200).on((variants, seeds) -> {
        throw new AssertionError("it ran");
    });

    @Test
    void theManualsExample() {
        Path file = Path.of("../examples/peak.yaml");
        Scenario peak = ScenarioFiles.load(file);
        Experiment experiment = Experiment.ofRuns(10);

        Sweep sweep = experiment.sweep(peak, Axis.of("deployment/api:spec.replicas", 6, 12));
        Estimate p99 = sweep.outcomes().get(1).estimate(Metric.p99Ms);
        assertThat(p99.high()).isLessThan(500);

        Comparison busier = experiment.compare(peak, peak.with("spec.traffic[0].rate", "150/s"));
        assertThat(busier.difference(Metric.p99Ms).low()).isPositive();
    }

    @Test
    void aSweepIsEveryCombinationOnTheSameSeedsWithAnyNumberOfJobs() {
        Axis[] axes = {Axis.parse(RATE + "=20/s,70/s"), Axis.parse("spec.apps[0].queue=0,1,2")};
        Sweep alone = Experiment.ofRuns(4).on(Runner.on(Workers.of(1))).sweep(MM1.withSeed(7), axes);

        assertThat(Experiment.ofRuns(4).on(Runner.on(Workers.of(2))).sweep(MM1.withSeed(7), axes))
                .isEqualTo(alone);
        Outcome fifth = alone.outcomes().get(4);
        assertThat(fifth.variant().name()).isEqualTo(RATE + "=70/s, spec.apps[0].queue=1");
        assertThat(fifth.samples()).map(Sample::seed).containsExactly(7L, 8L, 9L, 10L);
        assertThat(fifth.samples().get(2).digest())
                .isEqualTo(MM1.with(Map.of(RATE, "70/s", "spec.apps[0].queue", 1))
                        .withSeed(9)
                        .run()
                        .digest());
    }

    @Test
    void pairingShowsADifferenceThatTheSeparateIntervalsHide() {
        Comparison slower = Experiment.ofRuns(10)
                .compare(
                        MM1,
                        MM1.with("spec.apps[0].wait", "exponential(10.1ms)").withSeed(99));

        assertThat(slower.b().estimate(Metric.meanMs).low())
                .isLessThan(slower.a().estimate(Metric.meanMs).mean());
        assertThat(slower.difference(Metric.meanMs).low()).isPositive();
        assertThat(slower.difference(Metric.errorRate).high()).isPositive();
    }

    @Test
    void whatNeverHappenedGetsABoundAndOneRunNoInterval() {
        Outcome clean = Experiment.ofRuns(20).repeat(MM1);

        assertThat(clean.estimate(Metric.errorRate).low()).isZero();
        assertThat(clean.estimate(Metric.errorRate).high() * (double) clean.requests())
                .isCloseTo(-Math.log(0.025), within(1e-6));
        assertThat(clean.runsWithFailures().high()).isCloseTo(1 - Math.pow(0.025, 1 / 20.0), within(1e-6));
        assertThat(Experiment.ofRuns(1).repeat(MM1).estimate(Metric.errorRate).hasInterval())
                .isFalse();
    }

    @Test
    void aRunWithoutSuccessesHasNoLatency() {
        Outcome broken = Experiment.ofRuns(3).repeat(MM1.with("spec.apps[0].errors", "100%"));

        assertThat(broken.estimate(Metric.p99Ms).isKnown()).isFalse();
        assertThat(broken.estimate(Metric.errorRate).low()).isBetween(0.99, 0.9999);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            spec.apps[0].startup                       | is not PATH=VALUES
            spec.apps[0].startup=1s,                   | has an empty value
            spec.apps[0].startup=1s,[2s                | with spec.apps[0].startup=[2s:
            spec.apps[0].startup=1s,soon               | with spec.apps[0].startup=soon:
            spec.apps[0].startup=1s,1000ms             | all its values give the same scenario
            spec.seed=1,2                              | share their seeds
            pod/server:spec.restartPolicy=Always,null  | all its values give the same scenario
            pod/server:spec.hostNetwork=false,true     | does not use that field, and the pod has a network
            pod/server:spec.securityContext.runAsUser=1,2 | does not use that field
            netpol/open:spec.policyTypes=[Ingress],[Egress] | does not use objects of kind NetworkPolicy
            pod/server:spec.containers[0].resources.limits.cpu=500m,0.5 | all its values give the same scenario
            pod/server:spec.containers[0].resources.limits.memory=1Gi,2Gi | its use is only assumed
            pod/server:spec.containers[0].resources={requests: {memory: 1Gi}},{} | its use is only assumed
            """)
    void aSweepThatCannotTellAnythingIsRefused(String vary, String message) {
        assertThatThrownBy(() -> NEVER_RUN.sweep(MM1, Axis.parse(vary)))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void aLabelMayBeNamedLikeAnUnusedField() {
        Sweep sweep = Experiment.ofRuns(1)
                .sweep(
                        MM1.with("pod/server:metadata.labels.tls", "strict"),
                        Axis.of("service/server:spec.selector.tls", "strict", "none"));

        assertThat(sweep.outcomes())
                .map(outcome -> outcome.estimate(Metric.errorRate).mean())
                .containsExactly(0.0, 1.0);
    }

    @Test
    void resourcesWhoseUseIsDescribedMayBeVaried() {
        Sweep sweep = Experiment.ofRuns(2)
                .sweep(
                        MM1.with("spec.apps[0].memory", Map.of("base", "100Mi", "leak", "10Mi/s")),
                        Axis.of(CONTAINER + ".resources.limits.memory", "200Mi", "1Gi"));

        assertThat(sweep.outcomes())
                .map(outcome -> outcome.estimate(Metric.oomKills).mean() > 0)
                .containsExactly(true, false);
    }

    @Test
    void tooMuchIsRefusedAtOnce() {
        Axis many =
                Axis.of("spec.apps[0].queue", IntStream.range(0, 600).boxed().toArray());

        assertThatThrownBy(() -> NEVER_RUN.sweep(MM1, many)).hasMessageContaining("limit of 100,000 runs");
        assertThatThrownBy(() -> NEVER_RUN.sweep(MM1, many, many, many, many, many, many, many, many))
                .hasMessageContaining("limit of 1,000 variants");
    }

    @Test
    void valuesAreSplitAtCommasOutsideBracketsAndQuotes() {
        assertThat(Axis.parse("a[name=x].\"b=c\"=1,\"2,3\",uniform(1s, 2s),[a, b],{c: 4, d: 5},null,it's,e=f"))
                .isEqualTo(Axis.of(
                        "a[name=x].\"b=c\"",
                        1,
                        "2,3",
                        "uniform(1s, 2s)",
                        List.of("a", "b"),
                        Map.of("c", 4, "d", 5),
                        null,
                        "it's",
                        "e=f"));
    }
}
