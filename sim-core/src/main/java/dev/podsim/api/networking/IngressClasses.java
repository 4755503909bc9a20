package dev.podsim.api.networking;

import dev.podsim.api.meta.ApiObject;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Tells which controller serves an Ingress, from the cluster's IngressClasses. */
public final class IngressClasses {
    public static final String GROUP = "networking.k8s.io";
    public static final String KIND = "IngressClass";

    private static final String IS_DEFAULT = "ingressclass.kubernetes.io/is-default-class";

    private final Map<String, ApiObject> byName = new HashMap<>();
    private String defaultClass = "";

    /** Takes the IngressClasses among some objects. */
    public IngressClasses(Collection<? extends ApiObject> objects) {
        for (ApiObject object : objects) {
            if (isOne(object)) {
                byName.put(object.name(), object);
                if ("true".equals(object.metadata().annotations().get(IS_DEFAULT))) {
                    defaultClass = object.name();
                }
            }
        }
    }

    public static boolean isOne(ApiObject object) {
        return object.kind().name().equals(KIND) && object.kind().group().equals(GROUP);
    }

    /** The class that it names, or else the cluster's default; empty if there is neither. */
    public String classOf(Ingress ingress) {
        return ingress.className().isEmpty() ? defaultClass : ingress.className();
    }

    /** Its IngressClass, if that is among the objects. */
    public Optional<ApiObject> definitionOf(Ingress ingress) {
        return Optional.ofNullable(byName.get(classOf(ingress)));
    }

    /** The name of its class's parameters, if those are of this kind; else empty. */
    public String parametersOf(Ingress ingress, String kind) {
        return definitionOf(ingress)
                .map(found -> found.content().mapping("spec", "parameters"))
                .filter(parameters -> parameters.text("kind").equals(kind))
                .map(parameters -> parameters.text("name"))
                .orElse("");
    }

    /** Whether nothing at all says who serves it, so that ingress-nginx stands in. */
    public boolean isGuessed(Ingress ingress) {
        return classOf(ingress).isEmpty() && byAnnotations(ingress) == IngressProduct.UNKNOWN;
    }

    /** By its IngressClass, else by the name of its class, else by its annotations. */
    public IngressProduct productOf(Ingress ingress) {
        String name = classOf(ingress);
        if (name.isEmpty()) {
            return isGuessed(ingress) ? IngressProduct.INGRESS_NGINX : byAnnotations(ingress);
        }
        return definitionOf(ingress)
                .map(found -> IngressProduct.ofController(
                        found.content().mapping("spec").text("controller")))
                .orElseGet(() -> IngressProduct.ofClassName(name));
    }

    private static IngressProduct byAnnotations(Ingress ingress) {
        return IngressProduct.ofAnnotations(ingress.metadata().annotations().keySet());
    }
}
