package dev.podsim.api.core;

import dev.podsim.api.meta.ApiObject;
import dev.podsim.api.meta.Kind;
import dev.podsim.api.meta.ObjectMeta;
import dev.podsim.api.meta.Selector;
import dev.podsim.document.Mapping;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A Service.
 *
 * @param selector null if it has none: then no endpoints are made for it
 */
public record Service(
        ObjectMeta metadata,
        @Nullable Selector selector,
        List<Port> ports,
        boolean publishNotReadyAddresses,
        Mapping spec)
        implements ApiObject {
    public static final Kind<Service> KIND =
            new Kind<>("v1", "Service", Kind.Scope.NAMESPACED, Service.class, new ServiceCodec());

    /** One port that clients call, and the pods' port behind it. */
    public record Port(String name, String protocol, int port, PortRef targetPort) {}

    @Override
    public Kind<Service> kind() {
        return KIND;
    }

    @Override
    public Service withMetadata(ObjectMeta metadata) {
        return new Service(metadata, selector, ports, publishNotReadyAddresses, spec);
    }

    @Override
    public Mapping content() {
        return Mapping.of("spec", spec);
    }
}
