package dev.podsim.api.keda;

import dev.podsim.api.autoscaling.Metric;
import dev.podsim.api.meta.Names;
import dev.podsim.api.meta.Quantity;
import dev.podsim.document.Field;
import java.util.List;
import java.util.Map;

/** Tells from a trigger's type and metadata what it measures. */
final class TriggerDecoder {
    private TriggerDecoder() {}

    /** Decodes the trigger at this place in the list. */
    static Trigger decode(Field trigger, int index) {
        trigger.rejectFieldsOtherThan(
                List.of("type", "name", "metadata", "metricType", "authenticationRef", "useCachedMetrics"));
        String type = trigger.get("type").nonEmptyText();
        Field metadata = trigger.get("metadata").required();
        Map<String, String> settings = metadata.textMap();
        if (type.equals(Metric.CPU) || type.equals(Metric.MEMORY)) {
            return resource(type, trigger.get("metricType"), metadata);
        }
        String prefix = "s" + index + "-" + type;
        Scaler scaler = Scaler.of(type);
        String mode = settings.getOrDefault("mode", "QueueLength");
        if (scaler == null) {
            return new Trigger.Other(prefix, "a " + type + " trigger");
        } else if (!List.of("QueueLength", "SubscriptionSize", "NumUndeliveredMessages")
                .contains(mode)) {
            return new Trigger.Other(prefix, "a " + type + " trigger in mode " + mode);
        }
        String address = firstOf(metadata, scaler.queue()).text();
        String queue = address.substring(address.lastIndexOf('/') + 1);
        if (queue.isEmpty()) {
            return new Trigger.Other(
                    prefix, "a " + type + " trigger without " + scaler.queue().get(0));
        }
        return new Trigger.Lag(
                prefix + "-" + queue,
                queue,
                Metric.TargetType.valueOf(trigger.get("metricType").oneOf("AverageValue", "Value")),
                positive(firstOf(metadata, scaler.threshold()), 1000L * scaler.defaultThreshold()),
                Quantity.decode(metadata.get(scaler.activation())).millis(),
                type.endsWith("kafka") && !Boolean.parseBoolean(settings.get("allowIdleConsumers")));
    }

    private static Trigger resource(String resource, Field metricType, Field metadata) {
        Field stated = metricType.isPresent() || !metadata.get("type").isPresent() ? metricType : metadata.get("type");
        Metric.TargetType type = Metric.TargetType.valueOf(stated.required().oneOf("Utilization", "AverageValue"));
        Field value = metadata.get("value").required();
        long thousandths = positive(value, 1000);
        boolean percent = type == Metric.TargetType.Utilization;
        if (percent && (thousandths % 1000 != 0 || thousandths / 1000 > Integer.MAX_VALUE)) {
            value.reject("must be a whole percentage, such as \"60\"");
        }
        Field container = metadata.get("containerName");
        return new Trigger.Resource(
                resource,
                container.text().isEmpty() ? "" : Names.dnsLabel(container),
                percent ? type.target(thousandths / 1000) : type.target(value.text()));
    }

    private static Field firstOf(Field metadata, List<String> keys) {
        return keys.stream()
                .map(metadata::get)
                .filter(Field::isPresent)
                .findFirst()
                .orElse(metadata.get(keys.get(0)));
    }

    private static long positive(Field amount, long otherwise) {
        long thousandths = amount.isPresent() ? Quantity.decode(amount).millis() : otherwise;
        if (thousandths <= 0) {
            amount.reject("must be positive");
        }
        return thousandths;
    }
}
