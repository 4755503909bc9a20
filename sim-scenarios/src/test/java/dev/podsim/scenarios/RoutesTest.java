package dev.podsim.scenarios;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podsim.Result;
import dev.podsim.document.BadInputException;
import dev.podsim.result.Cause;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which backend a URL reaches. None of them exists, so that the failure's example names it. */
class RoutesTest {
    private static final String INGRESSES = """
            ---
            apiVersion: networking.k8s.io/v1
            kind: Ingress
            metadata: {name: shop}
            spec:
              rules:
                - host: shop.example
                  http:
                    paths:
                      - {path: /cart/, pathType: Prefix, backend: {service: {name: cart, port: {name: http}}}}
                      - {path: /cart, pathType: Exact, backend: {service: {name: exact, port: {number: 80}}}}
                      - {path: /img, pathType: ImplementationSpecific, backend: {service: {name: img, port: {number: 80}}}}
                - host: "*.shop.example"
                  http: {paths: [{path: /, pathType: Prefix, backend: {service: {name: tenant, port: {number: 80}}}}]}
                - http: {paths: [{path: /any, pathType: Prefix, backend: {service: {name: any, port: {number: 80}}}}]}
            ---
            apiVersion: networking.k8s.io/v1
            kind: Ingress
            metadata: {name: api, annotations: {nginx.ingress.kubernetes.io/use-regex: "true"}}
            spec:
              defaultBackend: {service: {name: fallback, port: {number: 80}}}
              rules:
                - host: api.example
                  http:
                    paths:
                      - {path: /v1, pathType: Exact, backend: {service: {name: short, port: {number: 80}}}}
                      - {path: "/v[0-9]/users", pathType: ImplementationSpecific, backend: {service: {name: users, port: {number: 80}}}}
            """;

    private static final String ROUTES = """
            ---
            apiVersion: gateway.networking.k8s.io/v1beta1
            kind: HTTPRoute
            metadata: {name: shop}
            spec:
              parentRefs: [{name: edge}]
              hostnames: ["*.example"]
              rules:
                - backendRefs: [{name: web, port: 80}, {name: never, port: 80, weight: 0}]
                - matches: [{path: {value: /cart}}, {path: {type: RegularExpression, value: "/b[a-z]+"}}]
                  backendRefs: [{name: cart, namespace: shop, port: 80}]
                - matches: [{path: {value: /beta/x}, headers: [{name: beta, value: "1"}]}, {path: {value: /post}, method: POST}]
                  backendRefs: [{name: never, port: 80}]
                - matches: [{path: {value: /old}}]
                  filters: [{type: RequestRedirect, requestRedirect: {hostname: new.example}}]
                - matches: [{path: {value: /off}}]
            ---
            apiVersion: gateway.networking.k8s.io/v1
            kind: HTTPRoute
            metadata: {name: mesh}
            spec:
              parentRefs: [{group: "", kind: Service, name: web}]
              rules: [{backendRefs: [{name: never, port: 80}]}]
            """;

    private static String outcome(String url, String manifests) {
        try {
            Result result =
                    ScenarioFiles.parse("""
                            apiVersion: podsim/v1
                            kind: Scenario
                            metadata: {name: routes}
                            spec: {duration: 1s, traffic: [{ingress: "%s", rate: 20/s}]}
                            """.replace("%s", url) + manifests).run();
            return result.causes().isEmpty()
                    ? "succeeded"
                    : result.causes().get(0).examples().get(0);
        } catch (BadInputException e) {
            return String.valueOf(e.getMessage());
        }
    }

    @ParameterizedTest
    @CsvSource({
        "shop.example/cart, Service/exact",
        "shop.example/cart/, Service/cart",
        "shop.example/cartoon, no Ingress or HTTPRoute matches",
        "shop.example/imgs, Service/img",
        "shop.example/any, no Ingress or HTTPRoute matches",
        "a.shop.example/any, Service/tenant",
        "a.b.shop.example/any, Service/any",
        "other.example, Service/fallback",
        "api.example/V1/users/7, Service/users",
        "api.example/v1/orders, Service/short",
        "api.example/v2, Service/fallback",
        "shop.example:80/, is not a host and a path"
    })
    void ingresses(String url, String expected) {
        assertThat(outcome(url, INGRESSES)).contains(expected);
    }

    @ParameterizedTest
    @CsvSource({
        "a.b.example/, Service/web",
        "a.example/cart/7, use shop/Service/cart",
        "a.example/basket, shop/Service/cart",
        "a.example/beta/x, Service/web",
        "a.example/post, Service/web",
        "a.example/old, succeeded",
        "a.example/off, HTTPRoute/shop gave /off no Service",
        "example/, no Ingress or HTTPRoute matches"
    })
    void httpRoutes(String url, String expected) {
        assertThat(outcome(url, ROUTES)).contains(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            host: shop.example      | host: Shop.example:80        | host: must be a lowercase DNS name
            path: /img,             | path: img,                   | path: must be an absolute path
            pathType: Exact,        | ''                           | pathType: is required
            {name: http}            | {name: http, number: 80}     | needs either `name` or `number`
            /v[0-9]/users           | /v[0-9/users                 | must be a valid regular expression
            weight: 0               | weight: -1                   | weight: must be greater than or equal to 0
            {name: web, port: 80}   | {name: web}                  | port: is required
            - backendRefs:          | - backendRef:                | backendRefs
            """)
    void mistakesAreRefused(String written, String mistake, String message) {
        assertThat(outcome("shop.example/cart", (INGRESSES + ROUTES).replace(written, mistake)))
                .contains(message);
    }

    @Test
    void theDocsNameEveryCause() throws IOException {
        String page = Files.readString(Path.of("..", "docs", "networking.md"));
        assertThat(Cause.values())
                .allSatisfy(cause -> assertThat(page).contains("| `" + cause + "` | " + cause.explanation() + " |"));
    }
}
