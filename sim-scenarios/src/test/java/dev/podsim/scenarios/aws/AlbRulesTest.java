package dev.podsim.scenarios.aws;

import static dev.podsim.scenarios.aws.Site.chains;
import static dev.podsim.scenarios.aws.Site.failed;
import static org.assertj.core.api.Assertions.assertThat;

import dev.podsim.Result;
import dev.podsim.result.Cause;
import dev.podsim.result.Omission;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AlbRulesTest {
    private static final String IP = "target-type: ip";
    private static final String CLOSED =
            "actions.closed: '{\"Type\": \"fixed-response\", \"FixedResponseConfig\": {\"StatusCode\": \"503\"}}'";
    private static final String TO_WEB = Site.path("/*", "ImplementationSpecific", "web");

    /** Of 200 requests. */
    private static Result send(String line, String... manifests) {
        Site site = new Site();
        site.spec = "duration: 10s";
        site.traffic = line + ", rate: 20/s, arrivals: uniform";
        site.others.addAll(List.of(manifests));
        return site.run();
    }

    @ParameterizedTest
    @CsvSource({
        "/a, Prefix, /a, 200",
        "/a/, Prefix, /a/b, 200",
        "/a, Prefix, /ab, 0",
        "/a, Exact, /a/b, 0",
        "/, ImplementationSpecific, /, 200",
        "/, ImplementationSpecific, /a, 0",
        "/a?/*.png, ImplementationSpecific, /ab/c/d.png, 200",
        "/a?/*.png, ImplementationSpecific, /ab/dxpng, 0"
    })
    void aPathMatchesAsItsTypeSays(String path, String type, String requested, long closed) {
        String ingress = Site.ingress("web", Site.path(path, type, "closed") + ", " + TO_WEB, IP, CLOSED);
        assertThat(failed(send("ingress: shop.example" + requested, ingress), Cause.NO_ROUTE))
                .isEqualTo(closed);
    }

    @ParameterizedTest
    @CsvSource({"-1, 0", "1, 200"})
    void inAGroupTheOrderBeatsTheLongerPath(int orderOfCatchAll, long closed) {
        Result result = send(
                "ingress: shop.example/a",
                Site.ingress("web", TO_WEB, IP, "group.name: g", "group.order: '" + orderOfCatchAll + "'"),
                Site.ingress("other", Site.path("/a", "Exact", "closed"), CLOSED, "group.name: g"));
        assertThat(result.requests().failed()).isEqualTo(closed);
    }

    @ParameterizedTest
    @CsvSource({"GET, 0", "POST, 200"})
    void aConditionNarrowsARule(String method, long closed) {
        String condition =
                "conditions.closed: '[{\"field\": \"http-request-method\", \"httpRequestMethodConfig\": {\"values\": [\"POST\"]}}]'";
        String ingress = Site.ingress("web", Site.path("/", "Prefix", "closed") + ", " + TO_WEB, IP, CLOSED, condition);
        assertThat(send("ingress: shop.example/, method: " + method, ingress)
                        .requests()
                        .failed())
                .isEqualTo(closed);
    }

    @Test
    void aRedirectToHttpsTakesNothingAwayFromThePods() {
        String redirect =
                "actions.tls: '{\"type\": \"redirect\", \"redirectConfig\": {\"protocol\": \"HTTPS\", \"statusCode\": \"HTTP_301\"}}'";
        String paths = Site.path("/", "Prefix", "tls") + ", " + Site.path("/", "Prefix", "closed");
        assertThat(send("ingress: shop.example/", Site.ingress("web", paths, redirect, CLOSED))
                        .requests()
                        .failed())
                .isEqualTo(200);
        String away = redirect.replace("\"protocol\"", "\"host\": \"new.example\", \"protocol\"");
        assertThat(send("ingress: shop.example/", Site.ingress("web", paths, away, CLOSED))
                        .requests()
                        .failed())
                .isZero();
    }

    @Test
    void anEmptyTargetGroupKeepsItsWeight() {
        String split = "actions.split: '{\"type\": \"forward\", \"forwardConfig\": {\"targetGroups\": ["
                + "{\"serviceName\": \"web\", \"servicePort\": 80, \"weight\": 75},"
                + "{\"serviceName\": \"canary\", \"servicePort\": \"80\", \"weight\": 25}]}}'";
        Result result = send(
                "ingress: shop.example/",
                Site.ingress("web", Site.path("/", "Prefix", "split"), IP, split),
                "{apiVersion: v1, kind: Service, metadata: {name: canary}, spec: {selector: {app: none}, ports: [{port: 80}]}}");
        assertThat(result.requests().failed()).isBetween(35L, 65L);
        assertThat(chains(result)).contains("The ALB answered 503");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "scheme: internal | has no node ports. Set alb.ingress.kubernetes.io/target-type to ip",
                "target-type: pod | target-type must be one of instance, ip",
                "group.order: first | group.order must be a whole number from -1000 to 1000",
                "target-type: ip, alb.ingress.kubernetes.io/conditions.web: '[{' | conditions.web is not JSON"
            })
    void whatTheControllerRefusesFailsWithItsReason(String annotation, String reason) {
        Result result = send("ingress: shop.example/", Site.ingress("web", TO_WEB, annotation));
        assertThat(failed(result, Cause.SERVICE_MISCONFIGURED)).isEqualTo(200);
        assertThat(chains(result)).contains(reason);
    }

    @Test
    void aRefusedChangeLeavesTheAlbAsItWas() {
        Site site = Site.behindAlb(IP);
        site.timeline = "{at: 10s, kubectl: 'annotate ingress/web --overwrite " + Site.ALB + "target-type=instance'}";
        Result result = site.run();
        assertThat(result.requests().failed()).isZero();
        assertThat(Site.story(result)).contains("controller refused Ingress/web");
    }

    @Test
    void aClassCanSetTheTargetType() {
        Result result = send(
                "ingress: shop.example/",
                Site.ingress("web", TO_WEB, "target-type: instance").replace("ClassName: alb", "ClassName: public"),
                "{apiVersion: networking.k8s.io/v1, kind: IngressClass, metadata: {name: public}, spec: {controller: ingress.k8s.aws/alb,"
                        + " parameters: {apiGroup: elbv2.k8s.aws, kind: IngressClassParams, name: pods}}}",
                "{apiVersion: elbv2.k8s.aws/v1beta1, kind: IngressClassParams, metadata: {name: pods}, spec: {targetType: ip}}");
        assertThat(result.requests().failed()).isZero();
        assertThat(result.notModelled()).isEmpty();
    }

    @Test
    void slowStartIsNamed() {
        String ingress = Site.ingress("web", TO_WEB, IP, "target-group-attributes: slow_start.duration_seconds=30");
        assertThat(send("ingress: shop.example/", ingress).notModelled())
                .extracting(Omission::effect)
                .containsExactly("the load balancer ignores slow_start.duration_seconds");
    }
}
