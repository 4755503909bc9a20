package dev.podsim.ingress.traefik;

import dev.podsim.api.meta.ApiObject;
import dev.podsim.api.meta.ObjectKey;
import dev.podsim.api.networking.TraefikRule;
import dev.podsim.document.Mapping;
import dev.podsim.network.proxy.Balancing;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One of Traefik's routers, made from a path of an Ingress or from a route of an IngressRoute.
 *
 * @param provider the beginning of its provider's flags
 */
record Router(
        ApiObject owner, String provider, TraefikRule rule, long priority, List<Mapping> middlewares, Target target) {
    /** Where a router sends its requests. */
    sealed interface Target {
        /** Itself and all that it leads to. */
        default Stream<Target> parts() {
            return Stream.of(this);
        }
    }

    /**
     * A port of a Service.
     *
     * @param transport its ServersTransport, if it has one
     */
    record Servers(
            ObjectKey service,
            String port,
            boolean nativeLb,
            boolean h2c,
            Balancing balancing,
            @Nullable ApiObject transport,
            List<Mapping> middlewares)
            implements Target {}

    /** A target, and its weight among others. */
    record Share(Target target, int weight) {}

    /** Several targets by weight. */
    record Weighted(List<Share> shares) implements Target {
        @Override
        public Stream<Target> parts() {
            return shares.stream().flatMap(share -> share.target.parts());
        }
    }

    /** A service of Traefik's own, or of a provider outside the cluster. */
    record Internal() implements Target {}

    /** A reference that makes Traefik drop the router. */
    record Invalid(String reason) implements Target {}

    /** Whether it only sends plain HTTP over to HTTPS, where another router may wait. */
    boolean upgradesScheme() {
        return !owner.content().mapping("spec").has("tls")
                && middlewares.stream().anyMatch(middleware -> middleware.has("redirectScheme"));
    }
}
