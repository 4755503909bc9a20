package dev.podsim.api.core;

import dev.podsim.api.meta.Quantity;
import dev.podsim.document.Field;

/** The {@code resources} of a container or a pod. */
public record ResourceRequirements(Resources requests, Resources limits) {
    static ResourceRequirements decode(Field resources) {
        Field requests = resources.get("requests");
        Field limits = resources.get("limits");
        for (Field request : requests.entries()) {
            Field limit = limits.get(request.name());
            Quantity ceiling = Quantity.decode(limit);
            if (limit.isPresent()
                    && !limit.isRejected()
                    && Quantity.decode(request).amount().compareTo(ceiling.amount()) > 0) {
                request.reject("must be less than or equal to " + request.name() + " limit of " + ceiling);
            }
        }
        return new ResourceRequirements(Resources.decode(requests), Resources.decode(limits));
    }

    boolean isBestEffort() {
        return requests.isZero() && limits.isZero();
    }

    boolean isGuaranteed() {
        return limits.cpuMillis() > 0
                && limits.memoryBytes() > 0
                && requests.or(limits).equals(limits);
    }
}
