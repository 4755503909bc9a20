package dev.podsim.builder;

import dev.podsim.document.Mapping;
import java.util.List;

/** An Ingress's manifest, for scenarios that have no files. */
public final class IngressBuilder extends DocumentBuilder<IngressBuilder> {
    private IngressBuilder(Mapping document) {
        super(document, IngressBuilder::new);
    }

    /** An Ingress of class {@code nginx}, without rules. */
    public static IngressBuilder named(String name) {
        return new IngressBuilder(Mapping.of("apiVersion", "networking.k8s.io/v1", "kind", "Ingress"))
                .set("metadata.name", name)
                .set("spec.ingressClassName", "nginx");
    }

    /** Sends a path of a host, and all below it, to a port of a Service. An empty host stands for any. */
    public IngressBuilder prefix(String host, String path, String service, int port) {
        Mapping backend = Mapping.of("service", Mapping.of("name", service, "port", Mapping.of("number", port)));
        Mapping entry = Mapping.of("path", path, "pathType", "Prefix", "backend", backend);
        return add("spec.rules", Mapping.of("host", host, "http", Mapping.of("paths", List.of(entry))));
    }

    /** An annotation of ingress-nginx, without its prefix: {@code nginx("proxy-read-timeout", "5")}. */
    public IngressBuilder nginx(String annotation, String value) {
        return put("metadata.annotations", "nginx.ingress.kubernetes.io/" + annotation, value);
    }
}
