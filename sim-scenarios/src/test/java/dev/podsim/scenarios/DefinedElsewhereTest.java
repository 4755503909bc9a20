package dev.podsim.scenarios;

import static dev.podsim.scenarios.Watched.web;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An app's manifests run without the objects that usually live outside them. */
class DefinedElsewhereTest {
    private static final String RESTART = "duration: 1m, timeline: [{at: 1s, kubectl: rollout restart deploy/web}]";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            priorityClassName: high                                         | PriorityClass/high exists, with the value 0
            priorityClassName: high, priority: 900, preemptionPolicy: Never | PriorityClass/high exists, with the value 900
            volumes: [{name: v, persistentVolumeClaim: {claimName: data}}]  | PersistentVolumeClaim/data exists
            """)
    void whatWouldHoldItsPodsUpIsAssumedUnlessMissingConfigBlocks(String pod, String assumption) {
        Watched run = Watched.run(RESTART, web(3, "", pod));
        Watched blocked = Watched.run("duration: 1m, cluster: {missingConfig: block}", web(3, "", pod));

        assertThat(run.result().cluster().readyPods()).isEqualTo(3);
        assertThat(run.result().unfinished()).isEmpty();
        assertThat(run.assumed()).anyMatch(line -> line.startsWith(assumption));
        assertThat(blocked.result().cluster().readyPods()).isZero();
    }

    @Test
    void theRestHoldsNothingUp() {
        String set = """
                {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: db, namespace: elsewhere}, spec: {replicas: 2,
                 selector: {matchLabels: {app: db}}, template: {metadata: {labels: {app: db}}, spec: {
                  serviceAccountName: db, runtimeClassName: gvisor, schedulerName: other, imagePullSecrets: [{name: pull}],
                  containers: [{name: db, image: db, resources: {limits: {nvidia.com/gpu: 1}}}]}},
                 volumeClaimTemplates: [{metadata: {name: data}, spec: {storageClassName: fast,
                  accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}]}}
                """;
        Watched run = Watched.run("duration: 10s", set);

        assertThat(run.result().cluster().readyPods()).isEqualTo(2);
        assertThat(run.assumed()).noneMatch(line -> line.contains("PersistentVolumeClaim"));
    }
}
