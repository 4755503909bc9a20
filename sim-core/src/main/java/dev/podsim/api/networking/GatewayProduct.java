package dev.podsim.api.networking;

import java.util.stream.Stream;

/** The implementations of the Gateway API that podsim tells apart. */
public enum GatewayProduct {
    ENVOY_GATEWAY("Envoy Gateway", "gateway\\.envoyproxy\\.io/.*", "eg|envoy|.*envoy-?gateway.*"),
    CONTOUR("Contour", "projectcontour\\.io/.*", ".*contour.*"),
    ISTIO("the Istio gateway", "istio\\.io/gateway-controller", "istio"),
    TRAEFIK("Traefik", "traefik\\.io/gateway-controller", ".*traefik.*"),
    /** Any other. It is the last, and matches everything. */
    UNKNOWN("the gateway", "(?s).*", "(?s).*");

    private final String title;
    private final String controller;
    private final String className;

    GatewayProduct(String title, String controller, String className) {
        this.title = title;
        this.controller = controller;
        this.className = className;
    }

    /** Its name in messages. */
    public String title() {
        return title;
    }

    /** By a GatewayClass's {@code spec.controllerName}. */
    static GatewayProduct ofController(String name) {
        return Stream.of(values())
                .filter(each -> name.matches(each.controller))
                .findFirst()
                .orElseThrow();
    }

    /** By the name of a class that has no GatewayClass among the manifests. */
    static GatewayProduct ofClassName(String name) {
        return Stream.of(values())
                .filter(each -> name.matches(each.className))
                .findFirst()
                .orElseThrow();
    }
}
