package dev.podsim.scenarios;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Without {@code nodes}, no pod of the manifests waits for room. */
class DefaultNodesTest {
    private static final String WEB = """
            ---
            apiVersion: apps/v1
            kind: Deployment
            metadata: {name: web}
            spec:
              replicas: 12
              selector: {matchLabels: {app: web}}
              template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: web, resources: {%s}}]}}
            """;

    private static final String BATCH = """
            {parallelism: 12, template: {spec: {restartPolicy: Never, containers: [{name: c, image: batch, resources: {requests: {cpu: 3}}}]}}}""";

    private static int pending(String manifests) {
        return ScenarioFiles.parse("""
                        {apiVersion: podsim/v1, kind: Scenario, spec: {duration: 90s, apps: [{exit: never}]}}
                        ---
                        """ + manifests).run().cluster().pendingPods();
    }

    @Test
    void theyHoldAllOfAJobsParallelPods() {
        assertThat(pending("{apiVersion: batch/v1, kind: Job, metadata: {name: j}, spec: " + BATCH + "}"))
                .isZero();
        assertThat(pending(
                        "{apiVersion: batch/v1, kind: CronJob, metadata: {name: j}, spec: {schedule: '1 0 * * *', jobTemplate: {spec: "
                                + BATCH + "}}}"))
                .isZero();
    }

    @Test
    void theyHoldWhatALimitRangeGivesThePods() {
        assertThat(pending("""
                apiVersion: v1
                kind: LimitRange
                metadata: {name: usual}
                spec: {limits: [{type: Container, default: {cpu: 3}}]}
                """ + WEB.formatted(""))).isZero();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 4})
    void eachHoldsADaemonSetsPodToo(int cpu) {
        assertThat(pending("""
                apiVersion: apps/v1
                kind: DaemonSet
                metadata: {name: agent}
                spec:
                  selector: {matchLabels: {app: agent}}
                  template:
                    metadata: {labels: {app: agent}}
                    spec: {priorityClassName: system-node-critical, containers: [{name: c, image: agent, resources: {requests: {cpu: 5}}}]}
                """ + WEB.formatted("requests: {cpu: " + cpu + "}"))).isZero();
    }
}
