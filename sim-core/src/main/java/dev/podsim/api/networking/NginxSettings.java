package dev.podsim.api.networking;

import dev.podsim.api.core.ConfigMap;
import dev.podsim.api.meta.ApiObject;
import dev.podsim.document.Mapping;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Reads ingress-nginx's settings for an Ingress: from its annotations, and else from the controller's ConfigMap. As there,
 * a value that cannot be read leaves the default in force.
 */
public record NginxSettings(Ingress ingress, Mapping configMap) {
    public static final String PREFIX = "nginx.ingress.kubernetes.io/";

    private static final Pattern CONFIG_MAP_NAME = Pattern.compile(
            ".*(ingress-nginx|nginx-ingress).*controller|(ingress-)?nginx-configuration|ingress-nginx|nginx-load-balancer-conf");
    private static final String INSTANCE = "app.kubernetes.io/instance";
    private static final int WEIGHT_TOTAL = 100;

    /** Whether it is the ConfigMap of an ingress-nginx controller, by the names and labels of the usual installations. */
    public static boolean isControllerConfig(ApiObject object) {
        return object instanceof ConfigMap
                && (CONFIG_MAP_NAME.matcher(object.name()).matches()
                        || (object.name().endsWith("controller")
                                && "ingress-nginx".equals(object.labels().get("app.kubernetes.io/name"))));
    }

    /** Of several controllers' ConfigMaps, the one from the same Helm release as the Ingress's class, or else the first. */
    public static Optional<ApiObject> configOf(
            Ingress ingress, IngressClasses classes, List<? extends ApiObject> controllerConfigs) {
        Optional<String> release =
                classes.definitionOf(ingress).map(found -> found.labels().get(INSTANCE));
        return Stream.<ApiObject>concat(
                        controllerConfigs.stream()
                                .filter(config -> release.isPresent()
                                        && release.get().equals(config.labels().get(INSTANCE))),
                        controllerConfigs.stream())
                .findFirst();
    }

    public static NginxSettings of(Ingress ingress, Optional<ApiObject> config) {
        return new NginxSettings(
                ingress, config.map(found -> found.content().mapping("data")).orElse(Mapping.EMPTY));
    }

    /** An annotation, without its prefix; empty if it is absent. */
    public String annotation(String name) {
        return ingress.metadata().annotations().getOrDefault(PREFIX + name, "").strip();
    }

    /** A key of the ConfigMap; empty if it is absent. */
    public String global(String name) {
        return configMap.text(name).strip();
    }

    /** A setting that both places can have, if either has a value that matches {@code valid}. */
    public String text(String name, String valid, String otherwise) {
        return Stream.of(annotation(name), global(name))
                .filter(text -> !text.isEmpty() && text.matches(valid))
                .findFirst()
                .orElse(otherwise);
    }

    public int number(String name, int otherwise) {
        return Integer.parseInt(text(name, "\\d{1,9}", Integer.toString(otherwise)));
    }

    /** Go's {@code ParseBool}, which the controller uses. */
    public static boolean isTrue(String text) {
        return text.matches("1|t|T|true|True|TRUE");
    }

    /** Whether it only takes a share of the requests of another Ingress with the same host and path. */
    public boolean isCanary() {
        return isTrue(annotation("canary"));
    }

    /** That share, from 0 to 1. */
    public double canaryShare() {
        int total = Math.max(WEIGHT_TOTAL, number("canary-weight-total", WEIGHT_TOTAL));
        return Math.min(1, (double) number("canary-weight", 0) / total);
    }

    /** Whether it makes every path of its hosts a regular expression, those of other Ingresses too. */
    public boolean usesRegex() {
        String target = annotation("rewrite-target");
        return isTrue(annotation("use-regex"))
                || (!target.isEmpty()
                        && ingress.spec().sequence("rules").mappings().stream()
                                .flatMap(rule -> rule.mapping("http").sequence("paths").mappings().stream())
                                .anyMatch(path -> !path.text("path").equals(target)));
    }

    public boolean redirects() {
        return !annotation("permanent-redirect").isEmpty()
                || !annotation("temporal-redirect").isEmpty();
    }

    /** More names for each of its hosts. */
    public List<String> aliases() {
        return Stream.of(annotation("server-alias").split(",", -1))
                .map(String::strip)
                .filter(alias -> !alias.isEmpty())
                .toList();
    }
}
