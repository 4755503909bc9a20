package dev.podsim.controller.keda;

import dev.podsim.api.autoscaling.Metric;
import dev.podsim.api.keda.ScaledObject;
import dev.podsim.api.keda.Trigger;
import dev.podsim.api.meta.ObjectKey;
import dev.podsim.apiserver.Store;
import dev.podsim.controller.podautoscaler.MetricsClient;
import java.util.List;
import java.util.OptionalLong;

/** Reads triggers: for KEDA's own polls, and as the external metrics of its autoscalers. */
final class Triggers implements MetricsClient.Adapter {
    /** What a poll finds. */
    enum Activity {
        ACTIVE,
        IDLE,
        /** None is active, and one has no figures. */
        UNKNOWN
    }

    private final Store<ScaledObject> store;
    private final MetricsClient metrics;

    Triggers(Store<ScaledObject> store, MetricsClient metrics) {
        this.store = store;
        this.metrics = metrics;
    }

    /** CPU and memory do not count, unless there is nothing else: then it is always active. */
    Activity poll(ScaledObject scaled) {
        if (scaled.triggers().stream().allMatch(Trigger.Resource.class::isInstance)) {
            return Activity.ACTIVE;
        }
        Activity found = Activity.IDLE;
        for (Trigger trigger : scaled.triggers()) {
            if (trigger instanceof Trigger.Lag lag) {
                OptionalLong value = read(lag);
                if (value.isEmpty()) {
                    found = Activity.UNKNOWN;
                } else if (value.getAsLong() > lag.activation()) {
                    return Activity.ACTIVE;
                }
            } else if (trigger instanceof Trigger.Other) {
                found = Activity.UNKNOWN;
            }
        }
        return found;
    }

    @Override
    public OptionalLong total(String namespace, Metric metric) {
        String owner =
                metric.source().mapping("metric", "selector", "matchLabels").text(ScaledObject.NAME_LABEL);
        ScaledObject scaled = store.get(new ObjectKey(namespace, owner));
        for (Trigger trigger : scaled == null ? List.<Trigger>of() : scaled.triggers()) {
            if (trigger instanceof Trigger.Lag lag && lag.metricName().equals(metric.name())) {
                return read(lag);
            }
        }
        return OptionalLong.empty();
    }

    private OptionalLong read(Trigger.Lag trigger) {
        MetricsClient.Backlog backlog = metrics.backlog(trigger.queue());
        if (backlog == null) {
            return OptionalLong.empty();
        }
        // KEDA divides whole numbers: a lag under one threshold past the cap gets through, and asks for one more.
        boolean overCap = trigger.capped()
                && backlog.partitions() > 0
                && backlog.lag() / trigger.threshold() > backlog.partitions();
        return OptionalLong.of(overCap ? backlog.partitions() * trigger.threshold() : backlog.lag());
    }
}
