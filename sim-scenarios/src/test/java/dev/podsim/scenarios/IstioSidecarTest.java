package dev.podsim.scenarios;

import static dev.podsim.scenarios.Istio.NAMESPACE;
import static dev.podsim.scenarios.Istio.PLAIN;
import static dev.podsim.scenarios.Istio.causes;
import static dev.podsim.scenarios.Istio.deployment;
import static dev.podsim.scenarios.Istio.namespace;
import static dev.podsim.scenarios.Istio.service;
import static org.assertj.core.api.Assertions.assertThat;

import dev.podsim.Result;
import dev.podsim.document.Mapping;
import dev.podsim.result.Cause;
import dev.podsim.scenarios.advice.Advisor;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IstioSidecarTest {
    private static final String SLEEP = "lifecycle: {preStop: {sleep: {seconds: 2}}}";
    private static final String LONG_REQUESTS = "duration: 1m, apps: [{workload: web, wait: 12s, onSigterm: drain}],"
            + " traffic: [{service: web, rate: 10/s, timeout: 1m}], expect: {failed: {max: 0}},"
            + " timeline: [{at: 15s, kubectl: scale deployment/web --replicas=1}]";

    private static Mapping podSpec(String metadata, String spec, String... others) {
        String pod = "{apiVersion: v1, kind: Pod, metadata: {name: web, " + metadata + "}, spec: {"
                + (spec.contains("containers:") ? "" : "containers: [{name: app, image: web}], ") + spec + "}}";
        return Watched.run("duration: 10s, start: empty", String.join("\n---\n", others), pod)
                .last("Pod")
                .mapping("spec");
    }

    private static List<String> names(Mapping spec, String list) {
        return spec.sequence(list).mappings().stream()
                .map(container -> container.text("name"))
                .toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            istio-injection: enabled                      | ``                                              | ``                | true
            istio.io/rev: canary                          | ``                                              | ``                | true
            `istio-injection: disabled, istio.io/rev: a`  | labels: {sidecar.istio.io/inject: 'true'}       | ``                | false
            ``                                            | labels: {sidecar.istio.io/inject: 'true'}       | ``                | true
            ``                                            | labels: {istio.io/rev: canary}                  | ``                | true
            ``                                            | annotations: {sidecar.istio.io/inject: 'true'}  | ``                | false
            istio-injection: enabled                      | annotations: {sidecar.istio.io/inject: 'false'} | ``                | false
            istio-injection: enabled                      | labels: {sidecar.istio.io/inject: 'false'}      | ``                | false
            istio-injection: enabled                      | ``                                              | hostNetwork: true | false
            """)
    void theWebhookInjectsByLabels(String namespaceLabels, String metadata, String spec, boolean injected) {
        assertThat(names(podSpec(metadata, spec, namespace(namespaceLabels)), "initContainers"))
                .isEqualTo(injected ? List.of("istio-init", "istio-proxy") : List.of());
    }

    @Test
    void aPlainSidecarComesLastUnlessItHoldsTheApp() {
        String mesh = "{apiVersion: v1, kind: ConfigMap, metadata: {name: istio, namespace: istio-system}, data: {mesh:"
                + " \"extensionProviders:\\n- name: a\\n  b: {}\\ndefaultConfig:\\n  holdApplicationUntilProxyStarts: true # wait\"}}";

        assertThat(names(podSpec(PLAIN, "", NAMESPACE), "containers")).containsExactly("app", "istio-proxy");
        assertThat(names(podSpec(PLAIN, "", NAMESPACE, mesh), "containers")).containsExactly("istio-proxy", "app");
    }

    @Test
    void annotationsAndAContainerOfItsNameChangeItsResources() {
        Mapping annotated = podSpec("annotations: {sidecar.istio.io/proxyCPU: 50m}", "", NAMESPACE);
        Mapping overridden = podSpec(
                "",
                "containers: [{name: app, image: web}, {name: istio-proxy, image: auto, resources: {requests: {cpu: 1}}}]",
                NAMESPACE);

        assertThat(annotated.sequence("initContainers").mappings().get(1).mapping("resources"))
                .isEqualTo(Mapping.of("requests", Mapping.of("cpu", "50m")));
        assertThat(names(overridden, "containers")).containsExactly("app");
        assertThat(overridden.sequence("initContainers").mappings().get(1).mapping("resources", "requests"))
                .isEqualTo(Mapping.of("cpu", "1", "memory", "128Mi"));
    }

    @Test
    void itsRequestsCountAgainstAQuota() {
        Watched run = Watched.run(
                "duration: 20s, start: empty",
                NAMESPACE,
                Watched.object("ResourceQuota", "cpu", "spec: {hard: {requests.cpu: 400m}}"),
                deployment("web", 3, "", "resources: {requests: {cpu: 100m}}"));

        assertThat(run.messages("FailedCreate")).anyMatch(text -> text.contains("requested: requests.cpu=200m"));
    }

    @Test
    void theWebhookDeniesABadAnnotation() {
        Watched run = Watched.run(
                "duration: 20s, start: empty",
                NAMESPACE,
                deployment("web", 1, "annotations: {proxy.istio.io/config: 'terminationDrainDuration: soon'}", ""));

        assertThat(run.messages("FailedCreate")).anyMatch(text -> text.contains("\"soon\" is not a duration"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            true  | `{}`                                                            | false
            false | `{}`                                                            | true
            false | `{"terminationDrainDuration": "20s"}`                           | false
            false | `proxyMetadata: {EXIT_ON_ZERO_ACTIVE_CONNECTIONS: "true"}`      | false
            """)
    void aPlainSidecarLeavesAfterItsDrain(boolean asNative, String config, boolean fails) {
        String annotations = "annotations: {sidecar.istio.io/nativeSidecar: '" + asNative
                + "', proxy.istio.io/config: '" + config + "'}";

        Result result = Watched.run(
                        LONG_REQUESTS, NAMESPACE, service("web", ""), deployment("web", 2, annotations, SLEEP))
                .result();

        assertThat(causes(result)).isEqualTo(fails ? List.of(Cause.PROXY_DOWN) : List.of());
    }

    @Test
    void theRemedyForAPlainSidecarIsANativeOne() {
        Result result = Watched.run(LONG_REQUESTS, NAMESPACE, service("web", ""), deployment("web", 2, PLAIN, SLEEP))
                .result();

        assertThat(Advisor.WITHIN_BUDGET.advise(result).proved().orElseThrow().change())
                .contains("as a native sidecar");
    }

    @ParameterizedTest
    @CsvSource({"true, false, 0", "false, true, 0", "false, false, 1"})
    void anAppThatNeedsTheNetworkMustWaitForAPlainSidecar(boolean asNative, boolean hold, int restarts) {
        String annotations = "annotations: {sidecar.istio.io/nativeSidecar: '" + asNative
                + "', proxy.istio.io/config: 'holdApplicationUntilProxyStarts: " + hold + "'}";

        Result result = Watched.run(
                        "duration: 1m, start: empty, databases: [{name: pg}], apps: [{workload: web, needs: [pg]}],"
                                + " expect: {restarts: {max: 0}}",
                        NAMESPACE,
                        deployment("web", 1, annotations, ""))
                .result();

        assertThat(result.passed()).isEqualTo(restarts == 0);
    }

    @ParameterizedTest
    @CsvSource({"true, Succeeded", "false, Running"})
    void aJobEndsOnlyWithANativeSidecar(boolean asNative, String phase) {
        Watched run = Watched.run(
                "duration: 2m, start: empty",
                NAMESPACE,
                "{apiVersion: batch/v1, kind: Job, metadata: {name: once}, spec: {template: {metadata: {annotations:"
                        + " {sidecar.istio.io/nativeSidecar: '" + asNative + "'}}, spec: {restartPolicy: Never,"
                        + " containers: [{name: app, image: once}]}}}}");

        assertThat(run.last("Pod").mapping("status").text("phase")).isEqualTo(phase);
    }

    @Test
    void anEntryForTheWorkloadIsNotAboutItsSidecar() {
        String spec =
                "duration: 20s, start: empty, expect: {ready: {min: 1}, during: {from: 19s}}, apps: [{%s, startup: 9s}]";

        assertThat(Watched.run(spec.formatted("workload: web"), NAMESPACE, deployment("web", 1))
                        .result()
                        .passed())
                .isTrue();
        assertThat(Watched.run(
                                spec.formatted("container: istio-proxy").replace("9s}]", "30s}]"),
                                NAMESPACE,
                                deployment("web", 1))
                        .result()
                        .passed())
                .isFalse();
    }

    @Test
    void aDrainingSidecarSendsPinnedClientsAway() {
        String spec =
                "duration: 40s, apps: [{workload: web, wait: 100ms}], timeline: [{at: 5s, kubectl: rollout restart deployment/web}],"
                        + " traffic: [{service: web, mesh: false, rate: 100/s, connections: {multiplex: true}}]";
        String web = deployment("web", 2, "", "lifecycle: {preStop: {sleep: {seconds: 5}}}");

        assertThat(Watched.run(spec, service("web", ""), web)
                        .result()
                        .requests()
                        .failed())
                .isPositive();
        assertThat(Watched.run(spec, NAMESPACE, service("web", ""), web)
                        .result()
                        .requests()
                        .failed())
                .isZero();
    }

    @Test
    void anEntryForTheSidecarLeavesNothingAssumed() {
        Function<String, Watched> run = more -> Watched.run(
                "duration: 5s, traffic: [{service: web}], apps: [{image: 'web:*'}, " + more + "]",
                NAMESPACE,
                service("web", ""),
                deployment("web", 1, "", "ports: [{containerPort: 80}]"));

        assertThat(run.apply("").assumed()).singleElement().asString().startsWith("container istio-proxy");
        assertThat(run.apply("{container: istio-proxy, startup: 2s}").assumed()).isEmpty();
    }
}
