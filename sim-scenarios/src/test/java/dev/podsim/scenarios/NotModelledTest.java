package dev.podsim.scenarios;

import static dev.podsim.scenarios.Watched.object;
import static dev.podsim.scenarios.Watched.web;
import static org.assertj.core.api.Assertions.assertThat;

import dev.podsim.Result;
import dev.podsim.result.Omission;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A gap is named in the runs that meet it, and in no others. */
class NotModelledTest {
    private static final String CALLED = "traffic: [{service: web, rate: 10/s}]";
    private static final String THROUGH_INGRESS = "traffic: [{ingress: shop.example/api, rate: 10/s}]";
    private static final String PODS = web(1, "ports: [{containerPort: 80}]", "");
    private static final String SERVICE = object("Service", "web", "spec: {selector: {app: web}, ports: [{port: 80}]}");
    private static final String NGINX = "ingressClassName: nginx";

    private static Result run(String spec, String... manifests) {
        String[] all =
                Stream.concat(Stream.of(PODS, SERVICE), Stream.of(manifests)).toArray(String[]::new);
        return ScenarioFiles.parse(Watched.yaml("duration: 5s, apps: [{wait: 1ms}], " + spec, all))
                .run();
    }

    private static List<Omission> omissions(String spec, String... manifests) {
        return run(spec, manifests).notModelled();
    }

    private static String ingress(String name, String annotations, String className, String path, String service) {
        return """
                {apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: %s, annotations: {%s}},
                 spec: {rules: [{host: shop.example, http: {paths: [{path: '%s', pathType: Prefix,
                   backend: {service: {name: %s, port: {number: 80}}}}]}}], %s}}""".formatted(
                        name, annotations.replace("NGINX", "nginx.ingress.kubernetes.io"), path, service, className);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: x}    | traffic: [{service: web}]
            networking.istio.io/v1, kind: EnvoyFilter, metadata: {name: x}     | traffic: [{service: web}]
            external-secrets.io/v1, kind: ExternalSecret, metadata: {name: x} | cluster: {missingConfig: block}
            v1, kind: ConfigMap, metadata: {name: x, annotations: {karpenter.sh/do-not-disrupt: 'true'}} | nodes: [{name: pool, count: 1, autoscale: {min: 1, max: 2}}]
            v1, kind: Service, metadata: {name: x, annotations: {service.kubernetes.io/topology-mode: Auto}}, spec: {ports: [{port: 80}]} | traffic: [{service: x}]
            v1, kind: Service, metadata: {name: x}, spec: {type: LoadBalancer, loadBalancerSourceRanges: [10.0.0.0/8], ports: [{port: 80}]} | traffic: [{service: x, nodePort: true}]
            """)
    void aGapIsNamedOnlyInARunThatMeetsIt(String manifest, String spec) {
        String object = "{apiVersion: " + manifest + "}";

        assertThat(omissions("", object)).isEmpty();
        assertThat(omissions(spec, object))
                .singleElement()
                .matches(gap -> gap.object().endsWith("/x"));
    }

    @Test
    void oneEntryNamesAllObjectsWithTheSameGap() {
        String widget = "{apiVersion: example.com/v1, kind: Widget, metadata: {name: %s}}";

        assertThat(omissions("", widget.formatted("a"), widget.formatted("b")))
                .containsExactly(new Omission("Widget/a, Widget/b", "", "no controller acts on it"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ``                                   | ingressClassName: kong  | /api    | class kong is not modelled
            kubernetes.io/ingress.class: haproxy | ``                      | /api    | class haproxy is not modelled
            ``                                   | ``                      | /api    | it has no class
            NGINX/limit-rps: '5'                 | ingressClassName: nginx | /api    | the ingress ignores it
            """)
    void anIngressIsNamedWhereNginxStandsInOrWouldDiffer(
            String annotations, String className, String path, String effect) {
        String ingress = ingress("web", annotations, className, path, "web");

        assertThat(omissions(THROUGH_INGRESS, ingress))
                .singleElement()
                .asString()
                .contains(effect);
        assertThat(omissions(CALLED, ingress)).isEmpty();
    }

    @Test
    void anOrdinaryIngressOfNginxIsNotNamed() {
        String annotations = "NGINX/ssl-redirect: 'true', NGINX/proxy-body-size: 8m, cert-manager.io/cluster-issuer: x";

        assertThat(omissions(THROUGH_INGRESS, ingress("web", annotations, NGINX, "/api", "web")))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            networking.k8s.io/v1, kind: IngressClass, metadata: {name: nginx}, spec: {controller: nginx.org/ingress-controller} | class nginx is not
            v1, kind: ConfigMap, metadata: {name: ingress-nginx-controller}, data: {load-balance: ewma, use-gzip: 'true'}       | field=data.load-balance,
            """)
    void theControllersOwnSettingsAreNamed(String manifest, String expected) {
        assertThat(omissions(
                        THROUGH_INGRESS, ingress("web", "", NGINX, "/api", "web"), "{apiVersion: " + manifest + "}"))
                .singleElement()
                .asString()
                .contains(expected);
    }

    @Test
    void anHttpRouteIsNamedUnlessItsGatewayIsKnown() {
        String route = """
                {apiVersion: gateway.networking.k8s.io/v1, kind: HTTPRoute, metadata: {name: r},
                 spec: {parentRefs: [{name: edge}], rules: [{backendRefs: [{name: web, port: 80}]}]}}""";
        String gateway = """
                {apiVersion: gateway.networking.k8s.io/v1, kind: Gateway, metadata: {name: edge},
                 spec: {gatewayClassName: %s, listeners: [{name: http, port: 80, protocol: HTTP}]}}""";

        assertThat(omissions(THROUGH_INGRESS, route).toString()).contains("its Gateway is not among the manifests");
        assertThat(omissions(THROUGH_INGRESS, route, gateway.formatted("kong")).toString())
                .contains("class kong is not modelled");
        assertThat(omissions(THROUGH_INGRESS, route, gateway.formatted("eg"))).isEmpty();
    }

    @Test
    void anEmptyCanaryGetsNothingAndAnEmptyMainServiceFailsAll() {
        String canary = "NGINX/canary: 'true', NGINX/canary-weight: '100'";
        String empty = object("Service", "empty", "spec: {selector: {app: none}, ports: [{port: 80}]}");

        Result emptyCanary = run(
                THROUGH_INGRESS,
                empty,
                ingress("a", "", NGINX, "/api", "web"),
                ingress("b", canary, NGINX, "/api", "empty"));
        Result emptyMain = run(
                THROUGH_INGRESS,
                empty,
                ingress("a", "", NGINX, "/api", "empty"),
                ingress("b", canary, NGINX, "/api", "web"));

        assertThat(emptyCanary.requests().failed()).isZero();
        assertThat(emptyCanary.notModelled()).isEmpty();
        assertThat(emptyMain.requests().errorRate()).isEqualTo(1);
    }

    @Test
    void aServerAliasIsServed() {
        Result result = run(
                "traffic: [{ingress: www.example/api}]",
                ingress("web", "NGINX/server-alias: 'old.example, www.example'", NGINX, "/api", "web"));

        assertThat(result.requests().failed()).isZero();
    }

    @Test
    void aRewriteToTheSamePathMakesNoPathARegularExpression() {
        Result result = run(
                "traffic: [{ingress: shop.example/apiary}]",
                ingress("a", "NGINX/rewrite-target: /", NGINX, "/", "web"),
                ingress("b", "", NGINX, "/api", "absent"));

        assertThat(result.requests().failed()).isZero();
    }

    @Test
    void anEditToAMountedConfigMapIsNamed() {
        String pod = object(
                "Pod",
                "p",
                "spec: {containers: [{name: a, image: a, volumeMounts: [{name: v, mountPath: /c}]}],"
                        + " volumes: [{name: v, configMap: {name: c}}]}");
        String map = object("ConfigMap", "c", "data: {a: x}");

        assertThat(omissions("", pod, map)).isEmpty();
        assertThat(omissions("timeline: [{at: 1s, kubectl: 'patch configmap c -p \"{data: {a: z}}\"'}]", pod, map))
                .extracting(Omission::object)
                .containsExactly("ConfigMap/c");
    }

    @Test
    void theVolumeThatAClaimWasGivenIsNotNamed() {
        String claim = object(
                "PersistentVolumeClaim",
                "data",
                "spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}");
        String pod = object(
                "Pod",
                "p",
                "spec: {containers: [{name: a, image: a}], volumes: [{name: v, persistentVolumeClaim: {claimName: data}}]}");

        assertThat(omissions("timeline: [{at: 1s, kubectl: label pvc data a=b}]", claim, pod))
                .isEmpty();
    }

    @Test
    void metricsOfOneNameThatSelectDifferentThingsAreNamed() {
        String hpa = """
                {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: %s}, spec: {maxReplicas: 2,
                 scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: %1$s}, metrics: [{type: External, external:
                 {metric: {name: lag, selector: {matchLabels: {queue: %1$s}}}, target: {type: Value, value: 5}}}]}}""";
        String spec = "queues: [{name: q, rate: 1/s}], metrics: {lag: {queue: q}}";

        assertThat(omissions(spec, hpa.formatted("web"))).isEmpty();
        assertThat(omissions(spec, hpa.formatted("web"), hpa.formatted("other")))
                .extracting(Omission::field)
                .containsExactly("spec.metrics[0].external.metric.selector");
    }
}
