package dev.podsim.scenarios;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podsim.Result;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** A ReadWriteOnce volume is on one node at a time. */
class ExclusiveVolumeTest {
    private static Result rollOnto(String strategy) {
        return ScenarioFiles.parse("""
                apiVersion: podsim/v1
                kind: Scenario
                spec:
                  duration: 2m
                  nodes: [{count: 2, labels: {topology.kubernetes.io/zone: a}}]
                  timeline:
                    - at: 5s
                      kubectl: "patch deployment db -p '{spec: {template: {spec: {nodeSelector: {kubernetes.io/hostname: worker-2}}}}}'"
                      within: 1m
                ---
                apiVersion: v1
                kind: PersistentVolumeClaim
                metadata: {name: data}
                spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
                ---
                apiVersion: apps/v1
                kind: Deployment
                metadata: {name: db}
                spec:
                  strategy: STRATEGY
                  selector: {matchLabels: {app: db}}
                  template:
                    metadata: {labels: {app: db}}
                    spec:
                      nodeSelector: {kubernetes.io/hostname: worker-1}
                      volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]
                      containers: [{name: db, image: "postgres:17", lifecycle: {preStop: {sleep: {seconds: 10}}}}]
                """.replace("STRATEGY", strategy)).run();
    }

    @Test
    void aSurgeOntoAnotherNodeWaitsForEver() {
        Result result = rollOnto("{}");

        assertThat(result.passed()).isFalse();
        assertThat(result.story()).anyMatch(line -> line.text().contains("Multi-Attach error"));
    }

    @Test
    void theNewPodStartsOnceTheOldOneHasLetGo() {
        Result result = rollOnto("{rollingUpdate: {maxSurge: 0, maxUnavailable: 1}}");

        assertThat(result.passed()).isTrue();
        assertThat(result.story())
                .filteredOn(line -> line.text().endsWith("is Ready"))
                .singleElement()
                .satisfies(line -> assertThat(line.time()).isBetween(Duration.ofSeconds(15), Duration.ofSeconds(19)));
    }
}
