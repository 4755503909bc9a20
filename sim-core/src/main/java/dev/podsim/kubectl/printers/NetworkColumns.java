package dev.podsim.kubectl.printers;

import java.util.List;
import java.util.stream.Stream;

/** The tables of Services, their endpoints, Ingresses and NetworkPolicies. */
final class NetworkColumns {
    private static final int MOST_LISTED = 3;

    private NetworkColumns() {}

    static Columns services() {
        return Columns.named()
                .text("TYPE", "spec.type", "ClusterIP")
                .add("CLUSTER-IP", NetworkColumns::clusterIp)
                .add("EXTERNAL-IP", NetworkColumns::externalIp)
                .add(
                        "PORT(S)",
                        service -> Doc.or(
                                Doc.joined(service.list("spec.ports").stream().map(NetworkColumns::port)), Doc.NONE))
                .add("SELECTOR", service -> service.labels("spec.selector"));
    }

    static Columns endpoints() {
        return Columns.named()
                .add(
                        "ENDPOINTS",
                        each -> few(
                                each.list("subsets").stream().flatMap(NetworkColumns::addresses),
                                each.list("subsets").isEmpty() ? Doc.NONE : ""));
    }

    static Columns ingressClasses() {
        return Columns.named()
                .text("CONTROLLER", "spec.controller", "")
                .add("PARAMETERS", each -> parameters(each.at("spec.parameters")));
    }

    static Columns policies() {
        return Columns.named().add("POD-SELECTOR", policy -> policy.selector("spec.podSelector"));
    }

    static Columns endpointSlices() {
        return Columns.named()
                .text("ADDRESSTYPE", "addressType", "")
                .add("PORTS", slice -> few(slice.list("ports").stream().map(port -> port.text("port", "*")), "<unset>"))
                .add(
                        "ENDPOINTS",
                        slice -> few(
                                slice.list("endpoints").stream().flatMap(each -> each.texts("addresses").stream()),
                                "<unset>"));
    }

    static Columns ingresses() {
        return Columns.named()
                .text("CLASS", "spec.ingressClassName", Doc.NONE)
                .add(
                        "HOSTS",
                        ingress -> few(
                                ingress.list("spec.rules").stream()
                                        .filter(rule -> rule.has("host"))
                                        .map(rule -> rule.text("host")),
                                "*"))
                .add("ADDRESS", ingress -> Doc.joined(balancers(ingress)))
                .add("PORTS", ingress -> ingress.list("spec.tls").isEmpty() ? "80" : "80, 443");
    }

    /** {@code a,b,c + 2 more...}. */
    static String few(Stream<String> items, String otherwise) {
        List<String> all = items.toList();
        return Doc.or(Doc.joined(all.stream().limit(MOST_LISTED)), otherwise)
                + (all.size() > MOST_LISTED ? " + " + (all.size() - MOST_LISTED) + " more..." : "");
    }

    static String clusterIp(Doc service) {
        return service.text("spec.clusterIP", service.has("spec.externalName") ? Doc.NONE : Doc.UNKNOWN);
    }

    private static Stream<String> addresses(Doc subset) {
        List<String> hosts = subset.list("addresses").stream()
                .map(address -> address.text("ip"))
                .toList();
        return subset.list("ports").isEmpty()
                ? hosts.stream()
                : subset.list("ports").stream()
                        .flatMap(port -> hosts.stream()
                                .map(host -> (host.contains(":") ? "[" + host + "]" : host) + ":" + port.text("port")));
    }

    private static String parameters(Doc reference) {
        String group = reference.has("apiGroup") ? "." + reference.text("apiGroup") : "";
        return reference.has("name") ? reference.kind() + group + "/" + reference.text("name") : Doc.NONE;
    }

    private static String port(Doc port) {
        return port.text("port") + (port.has("nodePort") ? ":" + port.text("nodePort") : "") + "/"
                + port.text("protocol", "TCP");
    }

    private static String externalIp(Doc service) {
        String addresses = Doc.joined(Stream.concat(balancers(service), service.texts("spec.externalIPs").stream()));
        return switch (service.text("spec.type")) {
            case "ExternalName" -> service.text("spec.externalName");
            case "LoadBalancer" -> Doc.or(addresses, "<pending>");
            default -> Doc.or(addresses, Doc.NONE);
        };
    }

    private static Stream<String> balancers(Doc doc) {
        return doc.list("status.loadBalancer.ingress").stream().map(each -> each.text("ip", each.text("hostname")));
    }
}
