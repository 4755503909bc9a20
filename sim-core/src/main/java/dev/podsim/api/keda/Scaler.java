package dev.podsim.api.keda;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The names under which one of KEDA's scalers takes its queue, its threshold and its activation threshold. */
record Scaler(List<String> queue, List<String> threshold, int defaultThreshold, String activation) {
    /** Null unless the type measures the length of a queue. */
    static @Nullable Scaler of(String type) {
        return switch (type) {
            case "kafka", "apache-kafka" -> regular("lagThreshold", 10, "topic");
            case "pulsar" -> regular("msgBacklogThreshold", 10, "topic");
            case "rabbitmq" -> new Scaler(List.of("queueName"), List.of("queueLength", "value"), 20, "activationValue");
            case "aws-sqs-queue" -> regular("queueLength", 5, "queueURL", "queueName");
            case "azure-queue" -> regular("queueLength", 5, "queueName");
            case "azure-servicebus" -> regular("messageCount", 5, "queueName", "topicName");
            case "artemis-queue" -> regular("queueLength", 10, "queueName");
            case "ibmmq" -> regular("queueDepth", 20, "queueName");
            case "gcp-pubsub" -> regular("value", 10, "subscriptionName", "topicName");
            case "redis", "redis-cluster", "redis-sentinel" -> regular("listLength", 5, "listName");
            default -> null;
        };
    }

    private static Scaler regular(String threshold, int otherwise, String... queue) {
        String activation = "activation" + Character.toUpperCase(threshold.charAt(0)) + threshold.substring(1);
        return new Scaler(List.of(queue), List.of(threshold), otherwise, activation);
    }
}
