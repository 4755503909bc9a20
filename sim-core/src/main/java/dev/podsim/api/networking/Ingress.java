package dev.podsim.api.networking;

import dev.podsim.api.core.PortRef;
import dev.podsim.api.meta.Kind;
import dev.podsim.api.meta.Names;
import dev.podsim.api.meta.ObjectMeta;
import dev.podsim.document.Field;
import dev.podsim.document.Mapping;
import dev.podsim.document.Problems;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** An Ingress, with the annotations of ingress-nginx that change where a request goes or how it ends. */
public record Ingress(ObjectMeta metadata, Mapping spec) implements HttpRouting {
    public static final Kind<Ingress> KIND = new Kind<>(
            "networking.k8s.io/v1", "Ingress", Kind.Scope.NAMESPACED, Ingress.class, (metadata, manifest) -> {
                Ingress ingress = new Ingress(metadata, manifest.get("spec").mapping());
                ingress.decodeRules(manifest.get("spec"));
                checkNames(manifest.get("spec"));
                return ingress;
            });

    private static final int WEIGHT_TOTAL = 100;

    @Override
    public Kind<Ingress> kind() {
        return KIND;
    }

    @Override
    public Ingress withMetadata(ObjectMeta metadata) {
        return new Ingress(metadata, spec);
    }

    @Override
    public Mapping content() {
        return Mapping.of("spec", spec);
    }

    /** Read afresh each time, since they follow the annotations. */
    @Override
    public List<HttpRule> rules() {
        return decodeRules(Field.root(spec, "", new Problems()));
    }

    /** The hosts that it claims, even those for which it has no path. */
    @Override
    public List<String> hosts() {
        return spec.sequence("rules").mappings().stream()
                .map(rule -> rule.text("host"))
                .toList();
    }

    /** A {@code server-alias} stands for each of its hosts, and gives way to another Ingress that has it as a host. */
    @Override
    public int rank(String host, String requested) {
        int rank = HttpRouting.super.rank(host, requested);
        for (String alias : annotations().text("server-alias", "").split(",", -1)) {
            if (!alias.isBlank() && !host.isEmpty()) {
                rank = Math.max(rank, HttpRouting.super.rank(alias.strip(), requested) - 1);
            }
        }
        return rank;
    }

    /** Its {@code ingressClassName}, or the older annotation; empty if it has neither. */
    public String className() {
        return spec.has("ingressClassName")
                ? spec.text("ingressClassName")
                : metadata.annotations().getOrDefault("kubernetes.io/ingress.class", "");
    }

    /** Whether it makes every path of its hosts a regular expression, those of other Ingresses too. */
    public boolean usesRegex() {
        String target = annotations().text("rewrite-target", "");
        return annotations().isOn("use-regex")
                || (!target.isEmpty()
                        && spec.sequence("rules").mappings().stream()
                                .flatMap(rule -> rule.mapping("http").sequence("paths").mappings().stream())
                                .anyMatch(path -> !path.text("path").equals(target)));
    }

    /** Whether it only takes a share of the requests of another Ingress with the same host and path. */
    public boolean isCanary() {
        return annotations().isOn("canary");
    }

    /** That share, from 0 to 1. */
    public double canaryShare() {
        int total = Math.max(WEIGHT_TOTAL, annotations().number("canary-weight-total", WEIGHT_TOTAL));
        return Math.min(1, (double) annotations().number("canary-weight", 0) / total);
    }

    private NginxAnnotations annotations() {
        return new NginxAnnotations(metadata);
    }

    private static void checkNames(Field spec) {
        Names.subdomain(notEmpty(spec.get("ingressClassName")));
        for (Field tls : spec.get("tls").items()) {
            tls.get("hosts").items().stream()
                    .filter(host -> !Names.isIpAddress(host.text()))
                    .forEach(host -> HttpRule.decodeHost(notEmpty(host)));
            Names.subdomain(tls.get("secretName"));
        }
    }

    private static Field notEmpty(Field name) {
        if (name.is("")) {
            name.reject("may not be empty. Give it a value, or leave it out");
        }
        return name;
    }

    private List<HttpRule> decodeRules(Field written) {
        List<HttpRule> rules = new ArrayList<>();
        for (Field rule : written.get("rules").items()) {
            String host = HttpRule.decodeHost(rule.get("host"));
            Field paths = rule.get("http").get("paths");
            if (rule.get("http").isPresent() && paths.items().isEmpty()) {
                paths.reject("is required");
            }
            for (Field path : paths.items()) {
                rules.add(decodePath(host, path));
            }
        }
        Field fallback = written.get("defaultBackend");
        if (fallback.isPresent()) {
            Stream.concat(hosts().stream(), Stream.of(""))
                    .distinct()
                    .forEach(host -> rules.add(rule(host, HttpRule.Match.DEFAULT, "/", fallback)));
        } else if (written.get("rules").items().isEmpty()) {
            written.reject("either `defaultBackend` or `rules` must be specified");
        }
        return rules;
    }

    private HttpRule decodePath(String host, Field entry) {
        HttpRule.Match match =
                switch (entry.get("pathType").required().oneOf("ImplementationSpecific", "Exact", "Prefix")) {
                    case "Exact" -> HttpRule.Match.EXACT;
                    case "Prefix" -> HttpRule.Match.PREFIX;
                    default -> HttpRule.Match.TEXT_PREFIX;
                };
        Field path = entry.get("path");
        if (!path.text().startsWith("/") && !(path.text().isEmpty() && match == HttpRule.Match.TEXT_PREFIX)) {
            path.reject("must be an absolute path");
        } else if (match != HttpRule.Match.TEXT_PREFIX) {
            Stream.of("//", "/./", "/../", "%2f", "%2F")
                    .filter(path.text()::contains)
                    .forEach(part -> path.reject("must not contain '" + part + "'"));
        }
        return rule(host, match, HttpRule.decodePath(path, usesRegex()), entry.get("backend"));
    }

    private HttpRule rule(String host, HttpRule.Match match, String path, Field backend) {
        Field service = backend.required().get("service");
        if (service.isPresent() == backend.get("resource").isPresent()) {
            backend.reject("needs either `service` or `resource`");
        }
        boolean redirects = Stream.of("permanent-redirect", "temporal-redirect")
                .anyMatch(name -> !annotations().text(name, "").isEmpty());
        List<HttpRule.Backend> backends = service.isPresent() ? List.of(decodeBackend(service)) : List.of();
        return new HttpRule(host, match, path, backends, redirects, ProxySettings.of(annotations()));
    }

    private HttpRule.Backend decodeBackend(Field service) {
        Field port = service.get("port");
        String name = port.get("name").text().isEmpty() ? "" : Names.portName(port.get("name"));
        int number = port.get("number").integer(0, 0, PortRef.HIGHEST);
        if (name.isEmpty() == (number == 0) && !port.get("number").isRejected()) {
            port.reject("needs either `name` or `number`");
        }
        return new HttpRule.Backend(
                key().sibling(Names.dnsLabel(service.get("name").required())), new PortRef(number, name).toString(), 1);
    }
}
