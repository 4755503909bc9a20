package dev.podsim.builder;

import dev.podsim.document.Mapping;
import java.util.Map;

/** A Service's manifest, for scenarios that have no files. */
public final class ServiceBuilder extends DocumentBuilder<ServiceBuilder> {
    private ServiceBuilder(Mapping document) {
        super(document, ServiceBuilder::new);
    }

    /** A Service for the pods with the label {@code app=name}. */
    public static ServiceBuilder named(String name) {
        return new ServiceBuilder(Mapping.of("apiVersion", "v1", "kind", "Service"))
                .set("metadata.name", name)
                .set("spec.selector.app", name);
    }

    /** A port that clients call, and the pods' port behind it. */
    public ServiceBuilder port(int port, int targetPort) {
        return add("spec.ports", Map.of("port", port, "targetPort", targetPort));
    }
}
