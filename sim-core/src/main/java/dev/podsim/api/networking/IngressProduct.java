package dev.podsim.api.networking;

import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The ingress controllers that podsim tells apart. */
public enum IngressProduct {
    INGRESS_NGINX("k8s\\.io/.*nginx.*", ".*nginx.*", "nginx.ingress.kubernetes.io/"),
    AWS_ALB("ingress\\.k8s\\.aws/alb", "(.*[-.])?alb([-.].*)?", AwsManifests.ALB),
    TRAEFIK("traefik\\.io/ingress-controller", ".*traefik.*", "traefik.ingress.kubernetes.io/"),
    CONTOUR("projectcontour\\.io/.*", ".*contour.*", "projectcontour.io/"),
    ISTIO("istio\\.io/ingress-controller", "istio", "\0"),
    /** Any other. It is the last, and matches everything. */
    UNKNOWN(".*", ".*", "\0");

    private final Pattern controller;
    private final Pattern className;
    private final String annotationPrefix;

    IngressProduct(String controller, String className, String annotationPrefix) {
        this.controller = Pattern.compile(controller);
        this.className = Pattern.compile(className);
        this.annotationPrefix = annotationPrefix;
    }

    /** By an IngressClass's {@code spec.controller}. */
    static IngressProduct ofController(String name) {
        return first(product -> product.controller.matcher(name).matches());
    }

    /** By the name of a class that has no IngressClass among the manifests. */
    static IngressProduct ofClassName(String name) {
        return first(product -> product.className.matcher(name).matches());
    }

    /** By the annotations of an Ingress that has no class. */
    static IngressProduct ofAnnotations(Set<String> keys) {
        return first(product -> keys.stream().anyMatch(key -> key.startsWith(product.annotationPrefix)));
    }

    private static IngressProduct first(Predicate<IngressProduct> test) {
        return Stream.of(values()).filter(test).findFirst().orElse(UNKNOWN);
    }
}
