package dev.podsim.scenarios;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.podsim.Result;
import dev.podsim.scenarios.check.Check;
import dev.podsim.scenarios.check.CheckResult;
import org.junit.jupiter.api.Test;

/** What a scenario can say about the objects of Istio and the Gateway API. */
class ProxyKindsTest {
    private static final String SERVICE =
            Watched.object("Service", "web", "spec: {selector: {app: web}, ports: [{port: 80}]}");

    @Test
    void kubectlKnowsTheirShortNames() {
        Result result = Watched.run(
                        "duration: 5s, timeline: [{at: 1s, kubectl: delete vs web}]",
                        SERVICE,
                        "{apiVersion: networking.istio.io/v1, kind: VirtualService, metadata: {name: web},"
                                + " spec: {hosts: [web], http: [{route: [{destination: {host: web}}]}]}}")
                .result();

        assertThat(result.story().toString()).contains("delete vs");
        assertThat(result.passed()).isTrue();
    }

    @Test
    void aRouteForAnotherMethodIsNotOfferedAsAnotherSpelling() {
        assertThatThrownBy(() -> Watched.run(
                                "duration: 5s, traffic: [{ingress: shop.example/, method: POST, rate: 1/s}]",
                                Watched.web(1, "", ""),
                                SERVICE,
                                "{apiVersion: gateway.networking.k8s.io/v1, kind: HTTPRoute, metadata: {name: web},"
                                        + " spec: {parentRefs: [{name: gw}], hostnames: [shop.example], rules: [{matches:"
                                        + " [{method: GET}], backendRefs: [{name: web, port: 80}]}]}}")
                        .result())
                .hasMessageContaining("which methods")
                .hasMessageNotContaining("Did you mean");
    }

    @Test
    void checkFindsAPlainSidecarThatStopsBeforeTheLoadBalancerDropsItsPod() {
        CheckResult result = Check.of(Manifests.parse("""
                        {apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {replicas: 3,
                          minReadySeconds: 60, selector: {matchLabels: {app: web}}, template: {
                            metadata: {labels: {app: web, sidecar.istio.io/inject: "true"},
                              annotations: {sidecar.istio.io/nativeSidecar: "false"}},
                            spec: {terminationGracePeriodSeconds: 45, containers: [{name: app, image: "web:1",
                              ports: [{containerPort: 80}], readinessProbe: {httpGet: {port: 80}},
                              lifecycle: {preStop: {sleep: {seconds: 30}}}}]}}}}
                        ---
                        {apiVersion: networking.k8s.io/v1, kind: Ingress,
                          metadata: {name: web, annotations: {alb.ingress.kubernetes.io/target-type: ip}},
                          spec: {ingressClassName: alb, defaultBackend: {service: {name: web, port: {number: 80}}}}}
                        ---
                        """ + SERVICE)).run();

        assertThat(result.findings()).anyMatch(finding -> finding.cause().equals("proxy-down"));
    }
}
