package dev.podsim.scenarios;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.podsim.Result;
import dev.podsim.document.BadInputException;
import dev.podsim.result.Assumption;
import dev.podsim.result.WorkloadSummary;
import java.util.function.Function;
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
            type: cpu, metricType: AverageValue, metadata: {value: "1"}                             | 1
            type: kafka, metadata: {topic: orders, activationLagThreshold: "50"}                    | 4
            type: kafka, metadata: {topic: orders, lagThreshold: "40", ensureEvenDistributionOfPartitions: "true"} | 4
            type: kafka, metadata: {topic: orders, lagThreshold: "12", allowIdleConsumers: "1"}     | 9
            type: pulsar, metricType: Value, metadata: {topic: orders, msgBacklogThreshold: "40"}   | 3
            type: gcp-pubsub, metadata: {subscriptionName: orders, subscriptionSize: "40"}          | 3
            type: ibmmq, metadata: {queueNames: orders}                                             | 5
            type: prometheus, metadata: {query: up, threshold: "1"}                                 | 2
            type: kafka, metadata: {topic: invoices}                                                | 2
            """)
    void eachTriggerAsksForItsReplicas(String trigger, int replicas) {
        Result result = run(
                BURST + ", duration: 6m, apps: [{image: worker, cpu: {idle: 50m}}]",
                (trigger.contains("cpu") ? "minReplicaCount: 1, " : "") + "maxReplicaCount: 12, triggers: [{" + trigger
                        + "}]");

        assertThat(worker(result).replicas()).isEqualTo(replicas);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            type: kafka, metadata: {topic: orders}                                                    | 1
            type: rabbitmq, metadata: {queueName: orders, protocol: amqp}                             | 0
            type: rabbitmq, metadata: {queueName: orders, host: "amqps://broker"}                     | 0
            type: rabbitmq, metadata: {queueName: orders, host: "https://broker"}                     | 1
            type: rabbitmq, metadata: {queueName: orders, protocol: http, excludeUnacknowledged: "true"} | 0
            type: aws-sqs-queue, metadata: {queueURL: orders}                                         | 1
            type: aws-sqs-queue, metadata: {queueURL: orders, scaleOnInFlight: "false"}               | 0
            type: azure-queue, metadata: {queueName: orders}                                          | 1
            type: azure-queue, metadata: {queueName: orders, queueLengthStrategy: visibleonly}        | 0
            type: redis, metadata: {listName: orders}                                                 | 0
            type: artemis-queue, metadata: {queueName: orders, activationQueueLength: "0"}            | 1
            type: artemis-queue, metadata: {queueName: orders}                                        | 0
            """)
    void aMessageThatIsBeingWorkedOnKeepsItsConsumerOnlyIfTheScalerCountsIt(String trigger, int replicas) {
        Result result = run(
                BURST.replace("100/s", "2/s") + ", duration: 345s, apps: [{image: worker, consumes: orders, wait: 1h}]",
                "triggers: [{" + trigger + "}]");

        assertThat(worker(result).replicas()).isEqualTo(replicas);
    }

    @Test
    void theProtocolOfAHostThatIsKeptElsewhereIsAssumed() {
        Result result = run(BURST, "triggers: [{type: rabbitmq, metadata: {queueName: orders, hostFromEnv: URL}}]");

        assertThat(result.assumed()).extracting(Assumption::toString).anyMatch(text -> text.contains("over AMQP"));
    }

    @ParameterizedTest
    @CsvSource({"steady, 9m, 0", "empty, 12m, 6", "steady, 24m, 6", "steady, 26m, 0"})
    void aCronTriggerHoldsItsReplicasFromStartToEndAndThroughTheCooldown(String start, String duration, int replicas) {
        Result result = run(
                "start: " + start + ", duration: " + duration,
                "triggers: [{type: cron, metadata: {timezone: Europe/Berlin, start: 10 1 * * *, end: 20 1 * * *,"
                        + " desiredReplicas: '6'}}]");

        assertThat(worker(result).replicas()).isEqualTo(replicas);
        assertThat(result.notModelled()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"false, 4", "true, 1"})
    void cachedMetricsAreAsOldAsTheLastPoll(boolean cached, int replicas) {
        Result result = run(
                BURST + ", duration: 4m",
                "minReplicaCount: 1, pollingInterval: 300, advanced: {horizontalPodAutoscalerConfig: {behavior:"
                        + " {scaleDown: {stabilizationWindowSeconds: 0}}}}, "
                        + KAFKA.replace("kafka,", "kafka, useCachedMetrics: " + cached + ","));

        assertThat(worker(result).replicas()).isEqualTo(replicas);
    }

    @ParameterizedTest
    @CsvSource({
        "paused-scale-in, 0, 2",
        "paused-scale-in, 100, 4",
        "paused-scale-out, 100, 0",
        "force-activation, 0, 1",
        "paused, 100, 2"
    })
    void anAnnotationThatIsNotFalseHolds(String annotation, int messages, int replicas) {
        String annotated = scaledObject(KAFKA)
                .replaceFirst("name: worker", "name: worker, annotations: {autoscaling.keda.sh/" + annotation + ": x}");

        Result result = ClusterAutoscalerTest.scenario(
                        BURST.replace("100/s", messages + "/s") + ", duration: 10m", WORKER + annotated)
                .run();

        assertThat(worker(result).replicas()).isEqualTo(replicas);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            type: cpu, metadata: {type: Utilization, value: "10"}                             | Use metricType
            type: ibmmq, metadata: {queueName: orders, tls: "true"}                           | Use unsafeSsl
            type: rabbitmq, metadata: {queueName: orders, value: "5"}                         | mode and value
            type: rabbitmq, metadata: {queueName: orders, queueLength: "5", mode: QueueLength} | deprecated
            type: rabbitmq, metadata: {queueName: orders, protocol: amqp, useRegex: "true"}   | need protocol: http
            type: kafka, metadata: {topic: orders, lagThreshold: "2.5"}                       | whole number
            """)
    void oneTriggerThatKedaCannotBuildStopsAllScaling(String trigger, String why) {
        Result result =
                run(BURST.replace("empty", "steady") + ", duration: 10m", KAFKA.replace("}]", "}, {" + trigger + "}]"));

        assertThat(worker(result).replicas()).isEqualTo(2);
        assertThat(result.assumed()).extracting(Assumption::toString).anyMatch(text -> text.contains(why));
    }

    @Test
    void theWebhookRefusesATargetThatAnotherAutoscalerHasUnlessThatIsHandedOver() {
        String hpa = "---\n{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: old}, spec:"
                + " {maxReplicas: 2, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: worker}}}\n";
        String heir = scaledObject("advanced: {horizontalPodAutoscalerConfig: {name: old}}, " + KAFKA)
                .replaceFirst(
                        "name: worker",
                        "name: worker, annotations: {scaledobject.keda.sh/transfer-hpa-ownership: 'true'}");
        String twin = scaledObject(KAFKA).replaceFirst("name: worker", "name: twin");
        Function<String, Result> with = more -> ClusterAutoscalerTest.scenario(BURST + ", duration: 2m", WORKER + more)
                .run();

        assertThatThrownBy(() -> with.apply(hpa + twin)).hasMessageContaining("already managed by the hpa old");
        assertThatThrownBy(() -> with.apply(heir + twin)).hasMessageContaining("by the ScaledObject worker");
        assertThat(worker(with.apply(hpa + heir)).replicas()).isEqualTo(4);
    }

    @Test
    void anIdleCountOfZeroMayStandBesideAWrittenMinimumOfZero() {
        assertThat(worker(run(BURST + ", duration: 5s", "minReplicaCount: 0, idleReplicaCount: 0, " + KAFKA))
                        .replicas())
                .isZero();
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
            triggers: [{type: cpu, metricType: Utilization, metadata: {value: "5"}}] | cannot scale to zero
            minReplicaCount: 1, triggers: [{type: memory, metricType: Utilization, metadata: {value: "5"}}] | no memory request
            triggers: [{type: cron, useCachedMetrics: true, metadata: {}}]       | not supported for the cron scaler
            triggers: [{type: cron, metadata: {start: "@daily"}}]                | five fields
            triggers: [{type: a, name: x, metadata: {}}, {type: b, name: x, metadata: {}}] | duplicate value
            fallback: {replicas: 2}, KAFKA                                       | failureThreshold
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
