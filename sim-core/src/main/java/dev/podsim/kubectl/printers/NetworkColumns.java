package dev.podsim.kubectl.printers;

import java.util.List;
import java.util.stream.Stream;

/** The tables of Services, EndpointSlices and Ingresses. */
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
                .age()
                .wide()
                .add("SELECTOR", service -> service.labels("spec.selector"));
    }

    static Columns endpointSlices() {
        return Columns.named()
                .text("ADDRESSTYPE", "addressType", "")
                .add("PORTS", slice -> few(slice.list("ports").stream().map(port -> port.text("port", "*")), "<unset>"))
                .add(
                        "ENDPOINTS",
                        slice -> few(
                                slice.list("endpoints").stream().flatMap(each -> each.texts("addresses").stream()),
                                "<unset>"))
                .age();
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
                .add("PORTS", ingress -> ingress.list("spec.tls").isEmpty() ? "80" : "80, 443")
                .age();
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
