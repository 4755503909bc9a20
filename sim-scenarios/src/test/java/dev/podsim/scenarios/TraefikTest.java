package dev.podsim.scenarios;

import static dev.podsim.scenarios.EdgeShop.get;
import static dev.podsim.scenarios.EdgeShop.object;
import static dev.podsim.scenarios.EdgeShop.outcome;
import static dev.podsim.scenarios.EdgeShop.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.podsim.Result;
import dev.podsim.Scenario;
import dev.podsim.document.BadInputException;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Traefik's routers, and how they follow the cluster. */
class TraefikTest {
    private static final String ROOT = "ingress: shop.example/";
    private static final String PREFIX = "traefik.ingress.kubernetes.io/router.";

    private static final String NONE_TO_WEB =
            "patch traefikservice/split --type=json -p '[{op: replace, path: /spec/weighted/services/0/weight, value: 0}]'";

    private static String ingress(String service, String pathType, String path, String annotations) {
        return object(
                "networking.k8s.io/v1",
                "Ingress",
                "name: " + service + ", annotations: {" + annotations + "}",
                "ingressClassName: traefik, rules: [{host: shop.example, http: {paths: [{path: " + path + ", pathType: "
                        + pathType + ", backend: {service: {name: " + service + ", port: {number: 80}}}}]}}]");
    }

    private static String ingress(String service, String path) {
        return ingress(service, "Prefix", path, "");
    }

    private static String custom(String kind, String name, String spec) {
        return object("traefik.io/v1alpha1", kind, "name: " + name, spec);
    }

    private static String route(String fields) {
        return custom("IngressRoute", "shop", "routes: [{match: 'Host(`shop.example`)', " + fields + "}]");
    }

    private static String traefik(String argument) {
        return object(
                "apps/v1",
                "Deployment",
                "name: traefik",
                "selector: {matchLabels: {app: traefik}}, template: {metadata: {labels: {app: traefik}},"
                        + " spec: {containers: [{name: traefik, image: 'traefik:v3.7', args: ['" + argument + "']}]}}");
    }

    @Test
    void aPrefixMatchesLetterByLetterUnlessTraefikIsStrict() {
        String strict = traefik("--providers.kubernetesingress.strictPrefixMatching");

        assertThat(outcome(get("/cartoon", ingress("web", "/"), ingress("api", "/cart"))))
                .isEqualTo("api");
        assertThat(outcome(get("/cartoon", ingress("web", "/"), ingress("api", "/cart"), strict)))
                .isEqualTo("web");
    }

    @Test
    void theLongerRuleWinsEvenOverAnExactPath() {
        String ranked = ingress("api", "Exact", "/cart", PREFIX + "priority: '100'");

        assertThat(outcome(get("/cart", ingress("web", "/"), ingress("api", "Exact", "/cart", ""))))
                .isEqualTo("web");
        assertThat(outcome(get("/cart", ingress("web", "/"), ranked))).isEqualTo("api");
    }

    @Test
    void aRouterWithoutEndpointsIsDropped() {
        String allowing = traefik("--providers.kubernetesingress.allowEmptyServices=true");
        Result fallingThrough = get("/cart", ingress("web", "/"), ingress("empty", "/cart"));

        assertThat(outcome(get("/", ingress("empty", "/")))).contains("404", "Service/empty");
        assertThat(outcome(fallingThrough)).isEqualTo("web");
        assertThat(fallingThrough.assumed().toString()).contains("allowEmptyServices");
        assertThat(outcome(get("/cart", ingress("web", "/"), ingress("empty", "/cart"), allowing)))
                .contains("503");
    }

    @Test
    void terminatingPodsKeepTheRouterAndGetNothing() {
        String scaleDown = "{at: 10s, kubectl: scale deployment/web --replicas=0}";

        Result result = run("ingress: shop.example/cart", "", scaleDown, ingress("api", "/"), ingress("web", "/cart"));

        assertThat(outcome(result)).contains("503");
        assertThat(result.requests().failed()).isBetween(155L, 200L);
    }

    /** The Service api changes half a second before web loses its last pod, which goes on serving while it is routed to. */
    @ParameterizedTest
    @CsvSource({"api, 2s, 30", "api, 5s, 90", "empty, 2s, 0"})
    void aChangeWaitsForTheThrottleOfTheOneBefore(String alsoRouted, String throttle, long late) {
        String steps = "{at: 1s, kubectl: scale deployment/web --replicas=1},"
                + " {at: 9500ms, kubectl: scale deployment/api --replicas=1},"
                + " {at: 10s, kubectl: scale deployment/web --replicas=0}";
        String traefik = traefik("--providers.providersThrottleDuration=" + throttle);

        Result result = run(ROOT, "", steps, ingress("web", "/"), ingress(alsoRouted, "/other"), traefik);

        assertThat(result.requests().succeeded() - 200).isBetween(late, late + 3);
    }

    @Test
    void ofPodsThatLeaveTogetherSomeMayWaitForTheThrottle() {
        Scenario scenario = EdgeShop.scenario(
                ROOT, "", "{at: 10s, kubectl: scale deployment/web --replicas=0}", ingress("web", "/"));

        assertThat(LongStream.rangeClosed(1, 12)
                        .map(seed -> scenario.withSeed(seed).run().requests().succeeded() / 20))
                .containsOnly(10L, 12L);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            Host(`shop.example`) && PathPrefix(`/ca`)            ; api
            Host(`a.example`) || (Host(`*.example`) && !Path(`/`)) ; api
            Method(`POST`) && PathPrefix(`/cart`)                ; web
            HostRegexp(`^shop`) && PathRegexp(`rt$`)             ; api
            Host(`shop.example`) && Header(`beta`, `1`)          ; web
            Host(`shop.example`, `b.example`)                    ; web
            """)
    void rulesMatch(String rule, String service) {
        String routes = "routes: [{match: 'PathPrefix(`/`)', priority: 1, services: [{name: web, port: 80}]},"
                + " {match: '" + rule + "', services: [{name: api, port: 80}]}]";

        assertThat(outcome(get("/cart", custom("IngressRoute", "shop", routes))))
                .isEqualTo(service);
    }

    @Test
    void aTraefikServiceSplitsByWeightAndFollowsChanges() {
        String weights = "weighted: {services: [{name: web, port: 80, weight: 3}, {name: api, port: 80, weight: 1}]}";
        String split = custom("TraefikService", "split", weights);
        String route = route("services: [{name: split, kind: TraefikService}]");

        assertThat(get("/", route, split).requests().errorRate()).isBetween(0.18, 0.32);
        assertThat(outcome(get("/", route, split.replace("name: api", "name: empty"))))
                .contains("404", "Service/empty");
        assertThat(outcome(get("/", route))).contains("TraefikService/split did not exist");
        assertThat(outcome(get("/", route, split.replace("name: api", "kind: TraefikService, name: split"))))
                .contains("leads back to itself");
        assertThat(run(ROOT, "", "{at: 10s, kubectl: \"" + NONE_TO_WEB + "\"}", route, split)
                        .requests()
                        .errorRate())
                .isBetween(0.55, 0.7);
    }

    @Test
    void onlyARetryMiddlewareRetries() {
        String crash = "{at: 5s, crash: app=web}";
        String retry = custom("Middleware", "again", "retry: {attempts: 2}");
        String using = ingress("web", "Prefix", "/", PREFIX + "middlewares: default-again@kubernetescrd");

        Result retried = run(ROOT, "", crash, using, retry);
        Result without = run(ROOT, "", crash, using);

        assertThat(retried.requests().failed()).isZero();
        assertThat(retried.notModelled()).isEmpty();
        assertThat(outcome(without)).contains("502");
        assertThat(without.notModelled().toString()).contains("default-again@kubernetescrd is not among the manifests");
    }

    @Test
    void aServersTransportLimitsTheWait() {
        String route = route("services: [{name: web, port: 80, serversTransport: quick}]");
        String quick = custom("ServersTransport", "quick", "forwardingTimeouts: {responseHeaderTimeout: 1}");

        assertThat(outcome(run(ROOT, "wait: 5s", "", route))).isEqualTo("web");
        assertThat(outcome(run(ROOT, "wait: 5s", "", route, quick))).contains("504");
    }

    @Test
    void nativeLbLeavesTerminatingPodsToKubeProxy() {
        String scaleDown = "{at: 10s, kubectl: scale deployment/web --replicas=0}";

        Result result = run(ROOT, "", scaleDown, route("services: [{name: web, port: 80, nativeLB: true}]"));

        assertThat(result.requests().failed()).isZero();
    }

    @Test
    void aMiddlewareThatCouldChangeTheAnswerIsNamed() {
        String route = route("middlewares: [{name: m}], services: [{name: web, port: 80}]");

        assertThat(get("/", route, custom("Middleware", "m", "rateLimit: {average: 1}"))
                        .notModelled())
                .singleElement()
                .asString()
                .contains("spec.rateLimit");
        assertThat(get("/", route, custom("Middleware", "m", "stripPrefix: {prefixes: [/a]}"))
                        .notModelled())
                .isEmpty();
    }

    @Test
    void aMistakeInARuleHasItsLine() {
        String route = route("services: [{name: web, port: 80}]").replace("`)", "`");

        assertThatThrownBy(() -> get("/", route))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll(":31", "IngressRoute/shop", "expected )");
    }
}
