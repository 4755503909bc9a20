package dev.podsim.scenarios;

import static dev.podsim.scenarios.Watched.object;
import static dev.podsim.scenarios.Watched.web;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.podsim.Result;
import dev.podsim.document.BadInputException;
import dev.podsim.result.HiddenFailures;
import dev.podsim.scenarios.output.ResultJson;
import dev.podsim.scenarios.output.ResultText;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class IngressNginxTest {
    private static final String SERVICE = object("Service", "web", "spec: {selector: {app: web}, ports: [{port: 80}]}");
    private static final String TRAFFIC = "duration: 5s, traffic: [{ingress: shop.example/api}]";
    private static final String ROLLOUT = """
            duration: 30s, apps: [{wait: 200ms}], timeline: [{at: 2s, kubectl: rollout restart deployment/web}],
            traffic: [{ingress: shop.example/api, rate: 100/s, method: %s}]""";

    private static Result run(String spec, String... more) {
        String[] all = Stream.concat(Stream.of(web(4, "", ""), SERVICE), Stream.of(more))
                .toArray(String[]::new);
        return ScenarioFiles.parse(Watched.yaml(spec, all)).run();
    }

    private static String ingress(String name, String annotations, String path) {
        return """
                {apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: %s, annotations: {%s}},
                 spec: {ingressClassName: nginx, rules: [{host: shop.example, http: {paths: [{path: '%s', pathType: Prefix,
                   backend: {service: {name: web, port: {number: 80}}}}]}}]}}""".formatted(name, annotations.replace("NGINX", "nginx.ingress.kubernetes.io"), path);
    }

    private static String settings(String data) {
        return object("ConfigMap", "ingress-nginx-controller", "data: {" + data + "}");
    }

    @Test
    void theResultSaysWhatRetriesHidAndWhatAPostWouldHaveMet() {
        String slow = web(4, "", "").replace("replicas: 4", "replicas: 4, minReadySeconds: 5");
        Function<String, Result> with = method -> ScenarioFiles.parse(
                        Watched.yaml(ROLLOUT.formatted(method), slow, SERVICE, ingress("web", "", "/api")))
                .run();

        Result gets = with.apply("GET");
        Result posts = with.apply("POST");

        HiddenFailures hidden = gets.hiddenFailures().get(0);
        assertThat(hidden.service()).isEqualTo("web");
        assertThat(hidden.postStatus()).isEqualTo(502);
        assertThat(hidden.count()).isGreaterThan(hidden.postFailures());
        assertThat(hidden.postFailures())
                .isPositive()
                .isCloseTo(posts.requests().failed() - gets.requests().failed(), withinPercentage(25));
        assertThat(ResultText.of(gets, Terminal.PLAIN)).containsIgnoringWhitespaces(hidden.describe());
        assertThat(ResultJson.document(gets).sequence("hiddenFailures").mappings())
                .singleElement()
                .matches(entry -> entry.text("count").equals("" + hidden.count()));
    }

    @Test
    void retryNonIdempotentSendsAPostAgain() {
        Result result =
                run(ROLLOUT.formatted("POST"), ingress("web", "", "/api"), settings("retry-non-idempotent: 'true'"));

        assertThat(result.hiddenFailures()).singleElement().matches(hidden -> hidden.postFailures() == 0);
    }

    @Test
    void anAnnotationOverridesTheConfigMap() {
        String spec = "duration: 20s, apps: [{wait: 2s}], traffic: [{ingress: shop.example/api}]";
        String impatient = settings("proxy-read-timeout: '1'");

        assertThat(run(spec, ingress("web", "", "/api"), impatient).requests().errorRate())
                .isEqualTo(1);
        assertThat(run(spec, ingress("web", "NGINX/proxy-read-timeout: '3'", "/api"), impatient)
                        .requests()
                        .failed())
                .isZero();
    }

    @Test
    void theWebhookRefusesASecondIngressForOnePathUnlessItIsACanary() {
        assertThatThrownBy(() -> run(TRAFFIC, ingress("a", "", "/api"), ingress("b", "", "/api")))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("<text>:", "shop.example/api is already defined in Ingress/a");
        assertThat(run(TRAFFIC, ingress("a", "", "/api"), ingress("b", "NGINX/canary: 'true'", "/api"))
                        .passed())
                .isTrue();
    }

    @Test
    void theWebhookRefusesARegularExpressionUnderPrefixUnlessItsConfigMapAllowsIt() {
        String regex = ingress("web", "NGINX/use-regex: 'true'", "/api(.*)");

        assertThatThrownBy(() -> run(TRAFFIC, regex)).hasMessageContaining("cannot be used with pathType Prefix");
        assertThat(run(TRAFFIC, regex, settings("strict-validate-path-type: 'false'"))
                        .requests()
                        .failed())
                .isZero();
    }

    @Test
    void theWebhookRefusesASnippetThatItsConfigMapDoesNotAllow() {
        String snippet = ingress("web", "NGINX/configuration-snippet: 'more_set_headers x;'", "/api");

        assertThatThrownBy(() -> run(TRAFFIC, settings("use-gzip: 'true'"), snippet))
                .hasMessageContaining("does not set allow-snippet-annotations");
        assertThat(run(TRAFFIC, settings("allow-snippet-annotations: 'true'"), snippet)
                        .passed())
                .isTrue();
    }

    @Test
    void aClusterWithoutTheControllerHasNoWebhook() {
        assertThat(run("duration: 5s", ingress("a", "", "/api"), ingress("b", "", "/api"))
                        .passed())
                .isTrue();
    }

    @Test
    void theIngressIsUpToDateAtTheStartWheneverItsLastSyncBegan() {
        for (int seed = 1; seed <= 40; seed++) {
            Result result = run(
                    "seed: " + seed + ", duration: 2s," + " cluster: {imagePull: " + 100 * seed
                            + "ms}, traffic: [{ingress: shop.example/api}]",
                    ingress("web", "", "/api"));

            assertThat(result.requests().failed()).as("seed %d", seed).isZero();
        }
    }
}
