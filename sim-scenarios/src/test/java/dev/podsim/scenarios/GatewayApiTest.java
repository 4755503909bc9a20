package dev.podsim.scenarios;

import static dev.podsim.scenarios.EdgeShop.get;
import static dev.podsim.scenarios.EdgeShop.object;
import static dev.podsim.scenarios.EdgeShop.outcome;
import static dev.podsim.scenarios.EdgeShop.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.podsim.Result;
import dev.podsim.document.BadInputException;
import dev.podsim.result.Cause;
import dev.podsim.result.CauseCount;
import dev.podsim.result.Failure;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What each product makes of the Gateway API's routes. */
class GatewayApiTest {
    private static final String API = "gateway.networking.k8s.io/v1";
    private static final String ROOT = "ingress: shop.example/";
    private static final String TO_WEB = "backendRefs: [{name: web, port: 80}]";
    private static final String TO_API = "backendRefs: [{name: api, port: 80}]";
    private static final String HTTP = "name: http, port: 80, protocol: HTTP";
    private static final String HANG = "{at: 0s, hang: app=web}";

    private static String gateway(String className) {
        return object(API, "Gateway", "name: edge", "gatewayClassName: " + className + ", listeners: [{" + HTTP + "}]");
    }

    private static String route(String name, String parent, String rules) {
        return object(
                API,
                "HTTPRoute",
                "name: " + name,
                "parentRefs: [{name: edge, " + parent + "}], rules: [" + rules + "]");
    }

    private static String route(String rule) {
        return route("shop", "", "{" + rule + "}");
    }

    private static String policy(String kind, String name, String spec) {
        return object(
                "gateway.envoyproxy.io/v1alpha1",
                "BackendTrafficPolicy",
                "name: " + name,
                "targetRefs: [{kind: " + kind + ", name: " + name + "}], " + spec);
    }

    /** How a request to a process that never answers ends, for a client that waits so long. */
    private static Failure failureWithin(double seconds, String... manifests) {
        Result result = run(ROOT + ", rate: 1/s, timeout: " + seconds + "s", "wait: 1h", "", manifests);
        return Collections.max(result.requests().failures().entrySet(), Map.Entry.comparingByValue())
                .getKey();
    }

    /** 0 stands for never. */
    private static void assertGivesUpAfter(int seconds, String... manifests) {
        assertThat(failureWithin(seconds == 0 ? 200 : seconds - 0.5, manifests)).isEqualTo(Failure.TIMEOUT);
        if (seconds > 0) {
            assertThat(failureWithin(seconds + 0.5, manifests)).isEqualTo(Failure.SERVER_ERROR);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            eg      | name: a                                                       | 15
            contour | name: a                                                       | 15
            istio   | name: a                                                       | 0
            kong    | name: a                                                       | 0
            eg      | timeouts: {request: 0s}                                       | 0
            eg      | timeouts: {request: 9s, backendRequest: 2s}                   | 2
            traefik | timeouts: {request: 9s}                                       | 0
            kong    | timeouts: {request: 5s, backendRequest: 2s}, retry: {attempts: 9} | 5
            kong    | timeouts: {backendRequest: 2s}, retry: {attempts: 2, backoff: 1s} | 8
            """)
    void timeoutsAreTheProductsOwn(String className, String fields, int seconds) {
        assertGivesUpAfter(seconds, gateway(className), route(fields + ", " + TO_WEB));
    }

    @ParameterizedTest
    @CsvSource({"eg, false, false", "eg, true, true", "istio, false, true", "contour, true, false", "kong, true, true"})
    void aRefusedConnectionIsRetried(String className, boolean asked, boolean retried) {
        String rule = (asked ? "retry: {attempts: 5}, " : "") + TO_WEB;

        Result result = run(ROOT + ", rate: 500/s", "", "{at: 5s, crash: app=web}", gateway(className), route(rule));

        assertThat(result.hiddenFailures().isEmpty()).isEqualTo(!retried);
    }

    @Test
    void aGuessedLagIsNamedOnlyIfRequestsReachedAStoppedPod() {
        String[] manifests = {gateway("eg"), route(TO_WEB)};

        assertThat(run(ROOT + ", rate: 500/s", "", "{at: 5s, crash: app=web}", manifests)
                        .assumed()
                        .toString())
                .contains("Envoy Gateway", "50ms");
        assertThat(get("/", manifests).assumed().toString()).doesNotContain("Envoy Gateway");
    }

    @Test
    void onlyTheListedCodesAreRetried() {
        String flaky = "errors: 50%";

        assertThat(run(ROOT, flaky, "", gateway("eg"), route("retry: {codes: [500]}, " + TO_WEB))
                        .requests()
                        .errorRate())
                .isBetween(0.08, 0.18);
        assertThat(run(ROOT, flaky, "", gateway("eg"), route("retry: {codes: [503]}, " + TO_WEB))
                        .requests()
                        .errorRate())
                .isBetween(0.4, 0.6);
    }

    @Test
    void aGatewayClassNamesTheProduct() {
        String named =
                object(API, "GatewayClass", "name: public", "controllerName: projectcontour.io/gateway-controller");

        assertThat(outcome(run(ROOT, "wait: 20s", "", named, gateway("public"), route(TO_WEB))))
                .contains("Contour");
    }

    @Test
    void aMethodCountsAfterThePath() {
        String route = route(
                "shop",
                "",
                "{" + TO_WEB + "}, {matches: [{method: POST}], " + TO_API + "}, {matches: [{path: {value: /cart}}], "
                        + TO_WEB + "}");

        assertThat(outcome(get("/", route))).isEqualTo("web");
        assertThat(outcome(run(ROOT + ", method: POST", "", "", route))).isEqualTo("api");
        assertThat(outcome(run(ROOT + "cart, method: POST", "", "", route))).isEqualTo("web");
    }

    @Test
    void aTieGoesToTheFirstName() {
        assertThat(outcome(get("/", route("b", "", "{" + TO_WEB + "}"), route("a", "", "{" + TO_API + "}"))))
                .isEqualTo("api");
    }

    @Test
    void aRedirectToHttpsDoesNotHideTheRouteBehindIt() {
        String redirect = route("a", "", "{filters: [{type: RequestRedirect, requestRedirect: {scheme: https}}]}");

        assertThat(outcome(get("/", redirect, route(TO_API)))).isEqualTo("api");
        assertThat(get("/", redirect).requests().failed()).isZero();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            hostname: '*.example', allowedRoutes: {namespaces: {from: All}}   | web
            hostname: shop.example                                            | no listener
            allowedRoutes: {namespaces: {from: All}, kinds: [{kind: GRPCRoute}]} | no listener
            hostname: other.example, allowedRoutes: {namespaces: {from: All}} | no listener
            allowedRoutes: {namespaces: {from: Selector, selector: {matchLabels: {kubernetes.io/metadata.name: default}}}} | web
            allowedRoutes: {namespaces: {from: Selector, selector: {matchLabels: {public: 'true'}}}} | no listener
            allowedRoutes: {namespaces: {from: All}}}, {name: b, port: 80, protocol: HTTP, hostname: shop.example | no listener
            """)
    void aListenerAcceptsARoute(String listener, String expected) {
        String gateway = object(
                API,
                "Gateway",
                "name: edge, namespace: infra",
                "gatewayClassName: eg, listeners: [{" + HTTP + ", " + listener + "}]");
        String route = route("shop", "namespace: infra", "{" + TO_WEB + "}")
                .replace("rules:", "hostnames: [shop.example], rules:");

        assertThat(outcome(get("/", gateway, route))).contains(expected);
    }

    @Test
    void anInvalidBackendFailsItsShare() {
        Result result = get("/", route("backendRefs: [{name: web, port: 80, weight: 3}, {name: gone, port: 80}]"));

        assertThat(result.requests().errorRate()).isBetween(0.18, 0.32);
        assertThat(outcome(result)).contains("500", "Service/gone did not exist");
        assertThat(outcome(get("/", route("backendRefs: [{name: empty, port: 80}]"))))
                .contains("503");
    }

    @ParameterizedTest
    @CsvSource({"edge, web, true", "edge, '', true", "edge, api, false", "other, web, false"})
    void aGrantNamesANamespaceAndAService(String from, String to, boolean allowed) {
        String route = route("shop, namespace: edge", "", "{backendRefs: [{name: web, namespace: default, port: 80}]}");
        String grant = object(
                API + "beta1",
                "ReferenceGrant",
                "name: g",
                "from: [{group: gateway.networking.k8s.io, kind: HTTPRoute, namespace: " + from + "}],"
                        + " to: [{group: '', kind: Service" + (to.isEmpty() ? "" : ", name: " + to) + "}]");

        assertThat(get("/", route, grant).causes())
                .extracting(CauseCount::cause)
                .isEqualTo(allowed ? List.of() : List.of(Cause.REF_NOT_PERMITTED));
    }

    @Test
    void aGrpcRouteMatchesByServiceAndMethod() {
        String route = object(
                API,
                "GRPCRoute",
                "name: shop",
                "rules: [{matches: [{method: {service: shop.Cart}}], " + TO_WEB + "},"
                        + " {matches: [{method: {service: shop.Cart, method: Pay}}], " + TO_API + "}]");

        assertThat(outcome(get("/shop.Cart/Add", route))).isEqualTo("web");
        assertThat(outcome(get("/shop.Cart/Pay", route))).isEqualTo("api");
    }

    @Test
    void aRoutesPolicyReplacesItsGatewaysUnlessItMerges() {
        String ofGateway = policy("Gateway", "edge", "timeout: {http: {requestTimeout: 3s}}");
        String ofRoute = policy("HTTPRoute", "shop", "loadBalancer: {type: Random}");
        String merging = policy("HTTPRoute", "shop", "mergeType: JSONMerge");

        assertGivesUpAfter(3, gateway("eg"), route(TO_WEB), ofGateway);
        assertGivesUpAfter(15, gateway("eg"), route(TO_WEB), ofGateway, ofRoute);
        assertGivesUpAfter(3, gateway("eg"), route(TO_WEB), ofGateway, merging);
    }

    @Test
    void aPolicyRetriesEjectsAndLimits() {
        String timeout = "timeout: {http: {requestTimeout: 1s}}, loadBalancer: {type: RoundRobin}";
        String ejecting = timeout + ", healthCheck: {passive: {maxEjectionPercent: 50}}";
        String retrying = "retry: {numRetries: 5, retryOn: {triggers: [reset]}, perRetry: {timeout: 1s}}";
        String limiting = "circuitBreaker: {maxParallelRequests: 10}";

        assertThat(underPolicy("", HANG, timeout).requests().failed()).isGreaterThan(150);
        assertThat(underPolicy("", HANG, ejecting).requests().failed()).isBetween(5L, 25L);
        assertThat(underPolicy("", HANG, retrying).requests().failed()).isZero();
        assertThat(underPolicy("wait: 1s", "", limiting).requests().errorRate()).isBetween(0.45, 0.55);
    }

    private static Result underPolicy(String app, String timeline, String spec) {
        return run(ROOT, app, timeline, route(TO_WEB), policy("HTTPRoute", "shop", spec));
    }

    @Test
    void contourReadsTheAnnotationsOfAnIngress() {
        String ingress = object(
                "networking.k8s.io/v1",
                "Ingress",
                "name: shop, annotations: {projectcontour.io/retry-on: 5xx, projectcontour.io/per-try-timeout: 2s}",
                "ingressClassName: contour, defaultBackend: {service: {name: web, port: {number: 80}}}");

        assertGivesUpAfter(4, ingress);
    }

    @Test
    void aMistakeInRetryIsRefused() {
        assertThatThrownBy(() -> get("/", route("retry: {codes: [200]}, " + TO_WEB)))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("retry.codes[0]", "400");
    }
}
