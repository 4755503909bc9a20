package dev.podsim.api.keda;

import dev.podsim.api.autoscaling.Metric;
import dev.podsim.api.meta.Quantity;
import dev.podsim.document.Mapping;

/** One of a ScaledObject's triggers. */
public sealed interface Trigger {
    /** The entry of its autoscaler's {@code metrics}. */
    Mapping metric(String scaledObject);

    /** CPU or memory, which the autoscaler reads from metrics-server. */
    record Resource(String resource, String container, Mapping target) implements Trigger {
        @Override
        public Mapping metric(String scaledObject) {
            Metric.Type type = container.isEmpty() ? Metric.Type.Resource : Metric.Type.ContainerResource;
            return Mapping.of(
                    "type",
                    type.name(),
                    type.field(),
                    Mapping.of("name", resource, "container", container, "target", target)
                            .omitEmpty());
        }
    }

    /**
     * The lag of a queue. The thresholds are in thousandths of a message.
     *
     * @param capped whether it asks for no more replicas than there are partitions
     */
    record Lag(
            String metricName,
            String queue,
            Metric.TargetType targetType,
            long threshold,
            long activation,
            boolean capped)
            implements Trigger {
        @Override
        public Mapping metric(String scaledObject) {
            return external(
                    metricName,
                    scaledObject,
                    targetType.target(Quantity.ofMillis(threshold).toString()));
        }
    }

    /** One that measures something else, for which there are no figures. */
    record Other(String metricName, String what) implements Trigger {
        @Override
        public Mapping metric(String scaledObject) {
            return external(metricName, scaledObject, Metric.TargetType.AverageValue.target("1"));
        }
    }

    private static Mapping external(String name, String scaledObject, Mapping target) {
        Mapping selector = Mapping.of("matchLabels", Mapping.of(ScaledObject.NAME_LABEL, scaledObject));
        Mapping source = Mapping.of("metric", Mapping.of("name", name, "selector", selector), "target", target);
        return Mapping.of("type", "External", "external", source);
    }
}
