package dev.podsim.benchmarks;

import dev.podsim.Scenario;
import dev.podsim.builder.ContainerBuilder;
import dev.podsim.builder.DeploymentBuilder;
import dev.podsim.builder.TrafficBuilder;
import dev.podsim.document.Mapping;
import dev.podsim.scenarios.Manifests;
import java.time.Duration;
import java.util.List;

/** The ways from a client to a Service's pods. Each but the first has one proxy. */
public enum Way {
    PLAIN("No proxy"),
    INGRESS_NGINX("ingress-nginx"),
    TRAEFIK("Traefik"),
    ENVOY_GATEWAY("Envoy Gateway"),
    ALB("An AWS ALB"),
    ISTIO("Istio's sidecars"),
    POD_NGINX("nginx in the pod");

    private static final String INGRESS = """
            apiVersion: networking.k8s.io/v1
            kind: Ingress
            metadata: {name: NAME, annotations: {alb.ingress.kubernetes.io/target-type: ip}}
            spec:
              ingressClassName: CLASS
              rules:
                - host: NAME.example
                  http: {paths: [{path: /, pathType: Prefix, backend: {service: {name: NAME, port: {number: 80}}}}]}
            """;

    private static final String ROUTE = """
            apiVersion: gateway.networking.k8s.io/v1
            kind: HTTPRoute
            metadata: {name: NAME}
            spec: {parentRefs: [{name: edge}], hostnames: [NAME.example], rules: [{backendRefs: [{name: NAME, port: 80}]}]}
            """;

    private static final String GATEWAY = """
            apiVersion: gateway.networking.k8s.io/v1
            kind: GatewayClass
            metadata: {name: eg}
            spec: {controllerName: gateway.envoyproxy.io/gatewayclass-controller}
            ---
            apiVersion: gateway.networking.k8s.io/v1
            kind: Gateway
            metadata: {name: edge}
            spec: {gatewayClassName: eg, listeners: [{name: http, protocol: HTTP, port: 80}]}
            """;

    private static final String MESH =
            "{apiVersion: v1, kind: Namespace, metadata: {name: default, labels: {istio-injection: enabled}}}";

    final String title;

    Way(String title) {
        this.title = title;
    }

    /** What all Services share. */
    List<Mapping> installation() {
        return this == ENVOY_GATEWAY ? Manifests.parse(GATEWAY) : this == ISTIO ? Manifests.parse(MESH) : List.of();
    }

    /** What leads to one Service. */
    List<Mapping> routeTo(String service) {
        String text = switch (this) {
            case INGRESS_NGINX -> INGRESS.replace("CLASS", "nginx");
            case TRAEFIK -> INGRESS.replace("CLASS", "traefik");
            case ALB -> INGRESS.replace("CLASS", "alb");
            case ENVOY_GATEWAY -> ROUTE;
            case PLAIN, ISTIO, POD_NGINX -> "";
        };
        return text.isEmpty() ? List.of() : Manifests.parse(text.replace("NAME", service));
    }

    TrafficBuilder traffic(String service) {
        return routeTo(service).isEmpty()
                ? TrafficBuilder.toService(service)
                : TrafficBuilder.toIngress(service + ".example/");
    }

    /** The {@link RequestModel} behind this way. */
    Scenario.Builder requestModel(int pods) {
        Scenario.Builder scenario = RequestModel.scenario(pods, container -> container, traffic("web"))
                .apply(installation())
                .apply(routeTo("web"));
        if (this == POD_NGINX) {
            scenario.apply(DeploymentBuilder.named("web")
                            .replicas(pods)
                            .container(ContainerBuilder.of("nginx", "nginx").port(8080))
                            .container(ContainerBuilder.of("app", "bench/web:1")
                                    .port(8081)
                                    .request("cpu", "600m")))
                    .app("nginx", app -> app.cpuPerRequest(Duration.ZERO));
        }
        return scenario;
    }
}
