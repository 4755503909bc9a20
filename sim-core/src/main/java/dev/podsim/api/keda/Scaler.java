package dev.podsim.api.keda;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The names under which one of KEDA's scalers takes its queue, its threshold and its activation threshold, and their
 * defaults.
 *
 * @param fractions whether its thresholds may be other than whole numbers
 */
record Scaler(
        List<String> queue,
        List<String> threshold,
        int defaultThreshold,
        String activation,
        int defaultActivation,
        boolean fractions) {
    /** Null unless the type measures the length of a queue. */
    static @Nullable Scaler of(String type) {
        return switch (type) {
            case "kafka", "apache-kafka" -> regular("lagThreshold", 10, 0, "topic");
            case "pulsar" -> regular("msgBacklogThreshold", 10, 0, "topic");
            case "rabbitmq" -> ofValue("queueLength", 20, "queueName");
            case "aws-sqs-queue" -> regular("queueLength", 5, 0, "queueURL", "queueName");
            case "azure-queue" -> regular("queueLength", 5, 0, "queueName");
            case "azure-servicebus" -> regular("messageCount", 5, 0, "queueName", "topicName");
            case "artemis-queue" -> regular("queueLength", 10, 10, "queueName");
            case "ibmmq" -> regular("queueDepth", 20, 0, "queueName", "queueNames");
            case "gcp-pubsub" -> ofValue("subscriptionSize", 10, "subscriptionName", "topicName");
            case "redis", "redis-cluster", "redis-sentinel" -> regular("listLength", 5, 0, "listName");
            default -> null;
        };
    }

    private static Scaler regular(String threshold, int otherwise, int activatesAbove, String... queue) {
        String activation = "activation" + Character.toUpperCase(threshold.charAt(0)) + threshold.substring(1);
        return new Scaler(List.of(queue), List.of(threshold), otherwise, activation, activatesAbove, false);
    }

    /** Its threshold is {@code value}, unless it has the deprecated setting. */
    private static Scaler ofValue(String deprecated, int otherwise, String... queue) {
        return new Scaler(List.of(queue), List.of(deprecated, "value"), otherwise, "activationValue", 0, true);
    }
}
