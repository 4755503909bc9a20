package dev.podsim.scenarios;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.podsim.Result;
import dev.podsim.document.BadInputException;
import dev.podsim.result.Assumption;
import dev.podsim.result.WorkloadSummary;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A Deployment of two workers. They consume nothing unless a test says so, so the lag is all that has arrived. */
class KedaTest {
    private static final String WORKER = """
            ---
            {apiVersion: apps/v1, kind: Deployment, metadata: {name: worker}, spec: {replicas: 2,
              selector: {matchLabels: {app: worker}}, template: {metadata: {labels: {app: worker}},
              spec: {containers: [{name: app, image: worker, resources: {requests: {cpu: 100m}}}]}}}}
            """;
    private static final String KAFKA = "triggers: [{type: kafka, metadata: {topic: orders, lagThreshold: '10'}}]";
    /** 100 messages, just after the first poll. */
    private static final String BURST = "start: empty, queues: [{name: orders, partitions: 4, arrivals: uniform,"
            + " steps: [{at: 0s, rate: 0/s}, {at: 1s, rate: 100/s}, {at: 2s, rate: 0/s}]}]";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            type: kafka, metadata: {topic: orders, lagThreshold: "40"}                              | 3
            type: kafka, metadata: {topic: orders}                                                  | 4
            type: kafka, metadata: {topic: orders, lagThreshold: "21"}                              | 5
            type: kafka, metadata: {topic: orders, lagThreshold: "12", allowIdleConsumers: "true"}  | 9
            type: kafka, metadata: {topic: orders, activationLagThreshold: "101"}                   | 0
            type: rabbitmq, metadata: {queueName: orders, mode: QueueLength, value: "14.5"}         | 7
            type: aws-sqs-queue, metadata: {queueURL: "https://sqs.example/1/orders", queueLength: "18"} | 6
            type: cpu, metricType: Utilization, metadata: {value: "10"}                             | 12
            type: memory, metadata: {type: AverageValue, value: 1Gi}                                | 1
            type: prometheus, metadata: {query: up, threshold: "1"}                                 | 2
            type: kafka, metadata: {topic: invoices}                                                | 2
            """)
    void eachTriggerAsksForItsReplicas(String trigger, int replicas) {
        Result result = run(
                BURST + ", duration: 6m, apps: [{image: worker, cpu: {idle: 50m}}]",
                "maxReplicaCount: 12, triggers: [{" + trigger + "}]");

        assertThat(worker(result).replicas()).isEqualTo(replicas);
    }

    @Test
    void itsAutoscalerFollowsItsBehavior() {
        String slow = "advanced: {horizontalPodAutoscalerConfig: {behavior:"
                + " {scaleUp: {policies: [{type: Pods, value: 1, periodSeconds: 600}]}}}}, ";

        assertThat(worker(run(BURST + ", duration: 5m", slow + KAFKA)).replicas())
                .isEqualTo(2);
        assertThat(worker(run(BURST + ", duration: 11m", slow + KAFKA)).replicas())
                .isEqualTo(3);
    }

    @ParameterizedTest
    @CsvSource({"9s, 0", "11s, 3", "69s, 3", "71s, 0"})
    void itWakesToItsMinimumAtAPollAndIdlesAfterTheCooldown(String duration, int replicas) {
        Result result = run(
                BURST + ", apps: [{image: worker, consumes: orders}], duration: " + duration,
                "idleReplicaCount: 0, minReplicaCount: 3, pollingInterval: 10, cooldownPeriod: 60, " + KAFKA);

        assertThat(worker(result).replicas()).isEqualTo(replicas);
    }

    @ParameterizedTest
    @CsvSource({"paused=true, 4", "paused-replicas=7, 7", "paused-replicas=0, 0"})
    void aPauseHoldsItUntilTheAnnotationGoes(String annotation, int replicas) {
        String annotate = "kubectl: annotate scaledobject/worker autoscaling.keda.sh/";
        String spec = BURST + ", timeline: [{at: 2m, " + annotate + annotation + "},"
                + " {at: 130s, kubectl: \"patch scaledobject/worker --type=merge -p 'spec: {maxReplicaCount: 1}'\"}";
        String resume = ", {at: 5m, " + annotate + annotation.replaceAll("=.*", "-") + "}";

        assertThat(worker(run(spec + "], duration: 5m", KAFKA)).replicas()).isEqualTo(replicas);
        assertThat(worker(run(spec + resume + "], duration: 6m", KAFKA)).replicas())
                .isEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource({"true, 2", "false, 0"})
    void deletingItTakesItsAutoscalerAndMayRestoreTheReplicas(boolean restore, int replicas) {
        Result result = run(
                BURST + ", duration: 3m, timeline: [{at: 10s, kubectl: delete scaledobject/worker}]",
                "advanced: {restoreToOriginalReplicaCount: " + restore + "}, " + KAFKA);

        assertThat(worker(result).replicas()).isEqualTo(replicas);
    }

    @Test
    void aDeletedAutoscalerComesBack() {
        Result result =
                run(BURST + ", duration: 2m, timeline: [{at: 10s, kubectl: delete hpa/keda-hpa-worker}]", KAFKA);

        assertThat(worker(result).replicas()).isEqualTo(4);
    }

    @Test
    void steadyStartsWithTheConsumersThatTheOpeningRateNeeds() {
        Result result = run(
                "duration: 1s, queues: [{name: orders, rate: 25/s, partitions: 3}],"
                        + " apps: [{image: worker, consumes: orders, threads: 1, wait: 100ms}]",
                KAFKA);

        assertThat(worker(result).minReady()).isGreaterThanOrEqualTo(3);
    }

    @Test
    void aMissingTargetIsNamed() {
        Result result = ClusterAutoscalerTest.scenario("duration: 1s", scaledObject(KAFKA))
                .run();

        assertThat(result.assumed()).extracting(Assumption::toString).anyMatch(text -> text.contains("does not exist"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            triggers: []                                                         | at least one trigger
            triggers: [{type: kafka, metadata: {topic: a, lagThreshold: 5}}]     | Put it in quotes
            triggers: [{type: kafka, metadata: {topic: a, lagThreshold: "0"}}]   | must be positive
            triggers: [{type: cpu, metadata: {value: "50"}}]                     | metricType
            triggers: [{type: cpu, metricType: Utilization, metadata: {value: "0.5"}}] | whole percentage
            coolDownPeriod: 5, KAFKA                                             | cooldownPeriod
            pollingInterval: 0, KAFKA                                            | pollingInterval
            minReplicaCount: 101, KAFKA                                          | above maxReplicaCount
            idleReplicaCount: 0, KAFKA                                           | less than minReplicaCount
            advanced: {horizontalPodAutoscalerConfig: {behavior: {scaleup: {}}}}, KAFKA | scaleUp
            """)
    void mistakesAreRefused(String spec, String message) {
        assertThatThrownBy(() -> run("duration: 1s", spec.replace("KAFKA", KAFKA)))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message);
    }

    private static String scaledObject(String spec) {
        return "---\n{apiVersion: keda.sh/v1alpha1, kind: ScaledObject, metadata: {name: worker},"
                + " spec: {scaleTargetRef: {name: worker}, " + spec + "}}\n";
    }

    private static Result run(String spec, String scaledObjectSpec) {
        return ClusterAutoscalerTest.scenario(spec, WORKER + scaledObject(scaledObjectSpec))
                .run();
    }

    private static WorkloadSummary worker(Result result) {
        return result.workloads().get("default/Deployment/worker");
    }
}
