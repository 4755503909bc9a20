package dev.podsim.scenarios;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.podsim.Scenario;
import dev.podsim.Simulation;
import dev.podsim.document.BadInputException;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What would take days or fill the heap is refused early, and what is merely large is not. */
class RunLimitsTest {
    private static Scenario web(String spec) {
        return ScenarioFiles.parse(
                "{apiVersion: podsim/v1, kind: Scenario, spec: {manifests: [../examples/k8s/web.yaml], " + spec + "}}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            duration: 7d, traffic: [{service: web, rate: 10000000/s}]         | 6,048,000,000,000 requests
            duration: 7d, queues: [{name: q, rate: 10000000/s}]               | above the limit of 20,000,000,000
            duration: 18000d, apps: [{exit: {after: 1s, code: 1}}]            | 100,000,000 changes to objects
            traffic: [{service: web, rate: 1000000/s}], apps: [{wait: 1h}]    | hold 500,000 requests at once
            traffic: [{service: web, rate: 1000000/s}], cluster: {networkLatency: 1h} | waits for 1,000,000 requests
            apps: [{calls: [{database: d, pool: 100001}]}]                    | less than or equal to 100000
            """)
    void isRefused(String spec, String message) {
        assertThatThrownBy(() -> web(spec).run())
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            timeline: [{at: 0s, kubectl: autoscale deployment/web --max=9}]
            timeline: [{at: 0s, hang: app=web}]
            """)
    void decadesOfAnAutoscalerOrAFailingProbeAreRefused(String steps) {
        assertThatThrownBy(() -> web("duration: 18000d, " + steps).run())
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("50,000,000 repeats");
    }

    @Test
    void aYearOfThemAndOfACronJobIsNot() {
        Simulation simulation = web("""
                        duration: 365d, timeline: [{at: 0s, kubectl: autoscale deployment/web --max=9}, {at: 0s, hang: app=web}]
                        """).toBuilder().apply(Manifests.parse("""
                        apiVersion: batch/v1
                        kind: CronJob
                        metadata: {name: tick}
                        spec:
                          schedule: "* * * * *"
                          jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: c, image: tick}]}}}}
                        """)).start();

        simulation.runFor(Duration.ofDays(4));

        assertThat(simulation.now()).isEqualTo(Duration.ofDays(4));
    }

    @Test
    void aShortBurstInALongRunCountsOnlyWhileItLasts() {
        Simulation simulation = web("""
                duration: 18000d, traffic: [{service: web, steps: [{at: 0s, rate: 10000000/s}, {at: 10m, rate: 0/s}]}]
                """).start();
        simulation.runFor(Duration.ofMillis(1));
        assertThat(simulation.events()).isGreaterThan(10_000);
    }

    @Test
    void aPaceHoldsOnlyUntilTheNextStep() {
        Scenario scenario = web("""
                duration: 18000d, apps: [{exit: {after: 1s, code: 1}}], timeline: [{at: 8d, app: {exit: never}}]
                """);
        assertThat(scenario.run().cluster().restarts()).isGreaterThan(8000);
    }
}
