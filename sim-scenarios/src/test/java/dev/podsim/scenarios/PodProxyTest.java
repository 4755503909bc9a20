package dev.podsim.scenarios;

import static dev.podsim.scenarios.Watched.object;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.podsim.Result;
import dev.podsim.document.BadInputException;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PodProxyTest {
    private static final String SERVICE =
            object("Service", "web", "spec: {selector: {app: web}, ports: [{port: 80, targetPort: 8000}]}");
    private static final String APP = "{name: app, image: shop/web, ports: [{containerPort: 8080}]}";

    private static String front(String image, String more) {
        return "{name: front, image: '" + image + "', ports: [{containerPort: 8000}], " + more + "}";
    }

    private static Watched run(String spec, String... containers) {
        return Watched.run(
                "duration: 20s, traffic: [{service: web, rate: 50/s, timeout: 2m}], " + spec,
                SERVICE,
                "{apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {selector: {matchLabels: {app: web}},"
                        + " template: {metadata: {labels: {app: web}}, spec: {containers: ["
                        + String.join(", ", containers) + "]}}}}");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "nginx",
                "docker.io/library/haproxy:3",
                "envoyproxy/envoy:v1.35.0",
                "quay.io/oauth2-proxy/oauth2-proxy:v7"
            })
    void aWellKnownProxyIsTakenToForwardAndThatIsListed(String image) {
        Watched run = run(
                "apps: [{container: app, errors: 100%}]",
                "{name: logs, image: fluent/fluent-bit, ports: [{containerPort: 2020}]}", front(image, ""), APP);

        assertThat(run.result().requests().errorRate()).isEqualTo(1);
        assertThat(run.assumed()).anyMatch(text -> text.contains("passes every request to the container app"));
    }

    @Test
    void whatTheScenarioSaysIsNoAssumption() {
        String apps = "apps: [{container: app, errors: 100%%}, {container: front, forwardsTo: %s}]";

        Watched forwarding = run(apps.formatted("app"), front("shop/own-proxy", ""), APP);
        Watched answering = run(apps.formatted("none"), front("nginx", ""), APP);

        assertThat(forwarding.result().requests().errorRate()).isEqualTo(1);
        assertThat(answering.result().requests().failed()).isZero();
        assertThat(forwarding.assumed()).noneMatch(text -> text.contains("passes every request"));
    }

    @Test
    void aWebServerBesideAScriptServesFiles() {
        Watched run =
                run("apps: [{container: sync, errors: 100%}]", front("nginx", ""), "{name: sync, image: busybox}");

        assertThat(run.result().requests().failed()).isZero();
    }

    @Test
    void aProxyInFrontOfAWebServerReachesTheAppThroughIt() {
        Watched run = run(
                "apps: [{container: app, wait: 100ms}, {container: nginx, wait: 50ms}]",
                front("haproxy", ""),
                "{name: nginx, image: nginx}",
                APP);

        assertThat(run.result().requests().latency().p50()).isBetween(Duration.ofMillis(150), Duration.ofMillis(160));
    }

    @Test
    void aProxyAnswers504ForAnAppThatTakesOverAMinute() {
        Result result = run(
                        "apps: [{container: app, wait: 90s, threads: 9999}, {container: front, threads: 9999}]",
                        front("nginx", ""),
                        APP)
                .result();

        assertThat(result.requests().errorRate()).isEqualTo(1);
        assertThat(String.join(" ", result.causes().get(0).chain()))
                .contains("its timeout of 1m", "front answered 504");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                                | ''                                      | 1
            readinessProbe: {httpGet: {port: 8000}} | ''                                | 0
            ''                                | 'health: {readiness: [app]}'            | 0
            """)
    void aProbeReachesTheAppOnlyIfItIsTheAppsOwnOrTheScenarioSaysSo(String appProbe, String health, int ready) {
        Watched run = run(
                "start: empty, apps: [{container: app, startup: 1h}, {container: front, " + health + "}]",
                front("nginx", "readinessProbe: {httpGet: {port: 8000}}"),
                "{name: app, image: shop/web, " + appProbe + "}");

        assertThat(run.result().cluster().readyPods()).isEqualTo(ready);
    }

    @Test
    void aContainerThatIsNotThereAndACircleAreBadInput() {
        assertThatThrownBy(() -> run("apps: [{container: front, forwardsTo: ap}]", front("nginx", ""), APP))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("<text>:1", "have no container ap");
        assertThatThrownBy(() -> run("apps: [{container: app, forwardsTo: front}]", front("nginx", ""), APP))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("circle");
    }
}
