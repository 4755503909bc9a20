package dev.podsim.fidelity;

import dev.podsim.api.core.ConfigMap;
import dev.podsim.api.core.PodSource;
import dev.podsim.api.meta.ApiObject;
import dev.podsim.api.networking.HttpRoute;
import dev.podsim.api.networking.HttpRule;
import dev.podsim.api.networking.Ingress;
import dev.podsim.document.Mapping;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Where the one simulated ingress-nginx differs from what the manifests ask for, taken together. */
final class RoutingGaps {
    private static final String ONLY_NGINX = " is not modelled: podsim has only ingress-nginx's delays and retries";
    private static final String REFUSED = "it is served, though ingress-nginx's admission webhook would refuse ";

    /** The settings of the controller's ConfigMap that decide whether, when or where a request gets through. */
    private static final String NGINX_SETTINGS = "proxy-(connect|read)-timeout|proxy-next-upstream.*|load-balance"
            + "|upstream-keepalive-.*|service-upstream|custom-http-errors|max-worker-connections|worker-processes"
            + "|limit-rate.*|global-auth-url|block-.*|.*-source-range|.*-snippet";

    private final Collection<ApiObject> objects;
    private final List<Gap> found = new ArrayList<>();
    private final Map<String, Ingress> ownersOfPaths = new HashMap<>();

    private RoutingGaps(Collection<ApiObject> objects) {
        this.objects = objects;
    }

    static List<Gap> of(Collection<ApiObject> objects) {
        RoutingGaps gaps = new RoutingGaps(objects);
        for (ApiObject object : objects) {
            if (object instanceof Ingress ingress) {
                gaps.check(ingress);
            } else if (object instanceof HttpRoute route && !route.rules().isEmpty()) {
                gaps.check(route);
            } else {
                gaps.checkController(object);
            }
        }
        return gaps.found;
    }

    private void check(Ingress ingress) {
        String name = ingress.className().isEmpty() ? defaultClass() : ingress.className();
        if (name.isEmpty()
                && ingress.metadata().annotations().keySet().stream()
                        .noneMatch(key -> key.startsWith("nginx.ingress."))) {
            String effect =
                    "it has no class, so ingress-nginx stands in for the cluster's default. If that is yours, say nginx";
            found.add(new Gap(ingress, "spec.ingressClassName", effect, Condition.called));
        } else if (!name.isEmpty() && !isNginx(name)) {
            found.add(new Gap(ingress, "spec.ingressClassName", "class " + name + ONLY_NGINX, Condition.called));
            return;
        }
        for (HttpRule rule : ingress.rules()) {
            boolean strict = rule.match() == HttpRule.Match.EXACT || rule.match() == HttpRule.Match.PREFIX;
            if (strict && !rule.path().matches("[\\p{Alnum}._/-]*")) {
                refuse(ingress, "the path " + rule.path() + ". Use pathType: ImplementationSpecific");
            }
            if (rule.match() != HttpRule.Match.DEFAULT) {
                String place = rule.host() + rule.path();
                Ingress first = ownersOfPaths.putIfAbsent(name + " " + ingress.isCanary() + " " + place, ingress);
                if (first != null && !first.key().equals(ingress.key())) {
                    refuse(ingress, place + ", which " + first.describe() + " has already");
                }
            }
        }
    }

    private void refuse(Ingress ingress, String what) {
        found.add(new Gap(ingress, "spec.rules", REFUSED + what, Condition.called));
    }

    private String defaultClass() {
        return ofKind("IngressClass")
                .filter(each ->
                        "true".equals(each.metadata().annotations().get("ingressclass.kubernetes.io/is-default-class")))
                .map(ApiObject::name)
                .findFirst()
                .orElse("");
    }

    /** By its IngressClass if that is among the manifests, and otherwise by its name. */
    private boolean isNginx(String className) {
        return ofKind("IngressClass")
                .filter(each -> each.name().equals(className))
                .map(each -> each.content().mapping("spec").text("controller").matches("k8s\\.io/.*nginx.*"))
                .findFirst()
                .orElse(className.contains("nginx"));
    }

    private void check(HttpRoute route) {
        found.add(new Gap(route, "spec.parentRefs", "its Gateway's proxy" + ONLY_NGINX, Condition.called));
        route.rules().stream()
                .flatMap(rule -> rule.backends().stream())
                .map(HttpRule.Backend::service)
                .filter(service -> !service.namespace().equals(route.namespace()))
                .filter(service -> ofKind("ReferenceGrant")
                        .noneMatch(grant -> grant.namespace().equals(service.namespace())
                                && grants(grant.content().mapping("spec"), route, service.name())))
                .forEach(service -> found.add(new Gap(
                        route,
                        "spec.rules",
                        "it reaches Service " + service + ", though without a ReferenceGrant a Gateway answers 500",
                        Condition.called)));
    }

    private static boolean grants(Mapping spec, HttpRoute route, String service) {
        return spec.sequence("from").mappings().stream()
                        .anyMatch(from -> from.text("kind").equals("HTTPRoute")
                                && from.text("namespace").equals(route.namespace()))
                && spec.sequence("to").mappings().stream()
                        .anyMatch(to -> to.text("kind").equals("Service")
                                && List.of("", service).contains(to.text("name")));
    }

    private void checkController(ApiObject object) {
        if (object instanceof ConfigMap && object.describe().contains("nginx")) {
            object.content().mapping("data").entries().keySet().stream()
                    .filter(key -> key.matches(NGINX_SETTINGS))
                    .forEach(key -> found.add(new Gap(
                            object, "data." + key, "the ingress has ingress-nginx's defaults", Condition.ingress)));
        } else if (object instanceof PodSource source
                && source.template().spec().containers().stream()
                        .anyMatch(container -> container.image().contains("ingress-nginx/controller"))) {
            found.add(new Gap(
                    object,
                    "spec.template",
                    "the ingress serves without these pods, and never fails or runs short of CPU",
                    Condition.ingress));
        }
    }

    private Stream<ApiObject> ofKind(String name) {
        return objects.stream().filter(object -> object.kind().name().equals(name));
    }
}
