package dev.podsim.fidelity;

import dev.podsim.api.Kinds;
import dev.podsim.api.meta.ApiObject;
import dev.podsim.api.meta.Kind;
import dev.podsim.api.meta.Unstructured;
import dev.podsim.api.schema.Schema;
import dev.podsim.document.Mapping;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The kinds that are stored but not acted on, though a cluster would act on them. */
final class KindGaps {
    static final String NO_CONTROLLER = "no controller acts on it";
    private static final String NO_WEBHOOK = "objects are admitted without it";

    /** A built-in kind that is not here is either modelled, or changes no answer. */
    private static final Map<String, String> BUILT_IN = Map.ofEntries(
            Map.entry("PersistentVolume", "every claim gets a new volume instead"),
            Map.entry("NetworkPolicy", "all traffic is allowed"),
            Map.entry("MutatingWebhookConfiguration", NO_WEBHOOK),
            Map.entry("ValidatingWebhookConfiguration", NO_WEBHOOK),
            Map.entry("ValidatingAdmissionPolicyBinding", NO_WEBHOOK));

    /** Custom kinds that only observe, or only define a type. */
    private static final Set<String> HARMLESS = Set.of(
            "CustomResourceDefinition.apiextensions.k8s.io",
            "TriggerAuthentication.keda.sh",
            "ClusterTriggerAuthentication.keda.sh",
            "ReferenceGrant.gateway.networking.k8s.io",
            "GatewayClass.gateway.networking.k8s.io",
            "ServiceMonitor.monitoring.coreos.com",
            "PodMonitor.monitoring.coreos.com",
            "Probe.monitoring.coreos.com",
            "ScrapeConfig.monitoring.coreos.com",
            "PrometheusRule.monitoring.coreos.com",
            "AlertmanagerConfig.monitoring.coreos.com",
            "PodMonitoring.monitoring.googleapis.com",
            "ClusterPodMonitoring.monitoring.googleapis.com",
            "Rules.monitoring.googleapis.com",
            "VMServiceScrape.operator.victoriametrics.com",
            "VMPodScrape.operator.victoriametrics.com",
            "VMRule.operator.victoriametrics.com",
            "GrafanaDashboard.grafana.integreatly.org",
            "GrafanaDatasource.grafana.integreatly.org",
            "Telemetry.telemetry.istio.io");

    private KindGaps() {}

    /** What the run does instead of acting on the object; null if its kind is modelled or harmless. */
    static @Nullable String effectOf(ApiObject object) {
        Kind<?> kind = object.kind();
        if (Schema.ofKind(kind.apiVersion(), kind.name()).isPresent()) {
            return isHandWrittenEndpoints(object) ? "no traffic goes to its addresses" : BUILT_IN.get(kind.name());
        }
        if (Kinds.isLeftBehind(kind.apiVersion())) {
            return "left out, since Kubernetes 1.34 rejects " + kind.apiVersion()
                    + (Schema.apiVersionsOf(kind.name()).isEmpty() ? "" : ". Use " + kind.group() + "/v1");
        }
        if (!(object instanceof Unstructured) || HARMLESS.contains(kind.name() + "." + kind.group())) {
            return null;
        }
        if (!kind.group().equals("gateway.networking.k8s.io")) {
            return NO_CONTROLLER;
        }
        return kind.name().equals("Gateway")
                ? "every HTTPRoute is accepted, whatever its listeners say"
                : "no traffic goes through it";
    }

    /** Those in a dump point at pods, and the controllers make them again. */
    private static boolean isHandWrittenEndpoints(ApiObject object) {
        Mapping content = object.content();
        return switch (object.kind().name()) {
            case "EndpointSlice" -> !object.labels().containsKey("endpointslice.kubernetes.io/managed-by");
            case "Endpoints" ->
                content.sequence("subsets").mappings().stream()
                        .flatMap(subset -> subset.sequence("addresses").mappings().stream())
                        .anyMatch(address -> !address.has("targetRef"));
            default -> false;
        };
    }
}
