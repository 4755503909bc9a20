package dev.podsim.measure;

import dev.podsim.api.meta.ObjectKey;
import dev.podsim.spec.WorkloadName;
import org.jspecify.annotations.Nullable;

/**
 * Who calls what.
 *
 * @param client null for a caller outside the cluster, and for the ingress
 * @param container the client's container
 * @param service null if it calls a database or the ingress
 * @param database empty unless it calls one
 */
public record Hop(
        @Nullable WorkloadName client,
        String container,
        @Nullable ObjectKey service,
        String database) {
    /** From outside the cluster to a Service, or to the ingress if that is null. */
    public static Hop fromOutside(@Nullable ObjectKey service) {
        return new Hop(null, "", service, "");
    }
}
