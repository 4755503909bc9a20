package dev.podsim.scenarios.aws;

import dev.podsim.Result;
import dev.podsim.Scenario;
import dev.podsim.result.Cause;
import dev.podsim.result.CauseCount;
import dev.podsim.result.StoryLine;
import dev.podsim.scenarios.ScenarioFiles;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The text of a scenario around one Deployment behind an AWS load balancer. Each part is the inside of a YAML flow map. */
final class Site {
    static final String ALB = "alb.ingress.kubernetes.io/";
    static final String NLB = "service.beta.kubernetes.io/aws-load-balancer-";
    static final String RESTART = "{at: 10s, kubectl: rollout restart deployment/web}";
    static final String GATES =
            "{apiVersion: v1, kind: Namespace, metadata: {name: default, labels: {elbv2.k8s.aws/pod-readiness-gate-inject: enabled}}}";

    String spec = "duration: 3m";
    String app = "wait: 20ms, onSigterm: drain";
    String traffic = "ingress: shop.example/, rate: 20/s, arrivals: uniform, timeout: 2m";
    String timeline = "";
    int replicas = 2;
    int sleep;
    String pod = "";
    String service = "";
    String serviceAnnotations = "";
    final List<String> others = new ArrayList<>();

    /** With an Ingress that has these annotations, each without its prefix. */
    static Site behindAlb(String... annotations) {
        Site site = new Site();
        site.others.add(ingress("web", path("/", "Prefix", "web"), annotations));
        return site;
    }

    static Site behindNlb(String targetType) {
        Site site = new Site();
        site.spec = "duration: 10m";
        site.traffic = "service: web, loadBalancer: {}, rate: 10/s, arrivals: uniform, timeout: 2s";
        site.service = "type: LoadBalancer";
        site.serviceAnnotations = NLB + "type: external, " + NLB + "nlb-target-type: " + targetType;
        return site;
    }

    static String ingress(String name, String paths, String... annotations) {
        return "{apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: " + name + ", annotations: {"
                + Stream.of(annotations).map(each -> ALB + each).collect(Collectors.joining(", "))
                + "}}, spec: {ingressClassName: alb, rules: [{host: shop.example, http: {paths: [" + paths + "]}}]}}";
    }

    /** A backend other than web is an action. */
    static String path(String path, String type, String backend) {
        return "{path: '" + path + "', pathType: " + type + ", backend: {service: {name: " + backend + ", port: {"
                + (backend.equals("web") ? "number: 80" : "name: use-annotation") + "}}}}";
    }

    Scenario scenario() {
        String text = """
                {apiVersion: podsim/v1, kind: Scenario, metadata: {name: aws},
                  spec: {%s, apps: [{image: "*", %s}], traffic: [{%s}], timeline: [%s]}}
                ---
                {apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {replicas: %d,
                  selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {
                    containers: [{name: app, image: "web:1", ports: [{containerPort: 8080}],
                      lifecycle: {preStop: {sleep: {seconds: %d}}}}], terminationGracePeriodSeconds: 400, %s}}}}
                ---
                {apiVersion: v1, kind: Service, metadata: {name: web, annotations: {%s}},
                  spec: {selector: {app: web}, ports: [{port: 80, targetPort: 8080}], %s}}
                """.formatted(spec, app, traffic, timeline, replicas, sleep, pod, serviceAnnotations, service);
        return ScenarioFiles.parse(
                text + others.stream().map(each -> "---\n" + each + "\n").collect(Collectors.joining()));
    }

    Result run() {
        return scenario().run();
    }

    static long failed(Result result, Cause cause) {
        return result.causes().stream()
                .filter(count -> count.cause() == cause)
                .mapToLong(CauseCount::failed)
                .sum();
    }

    static String chains(Result result) {
        return result.causes().stream().map(count -> count.chain().toString()).collect(Collectors.joining());
    }

    static String story(Result result) {
        return result.story().stream().map(StoryLine::text).collect(Collectors.joining("\n"));
    }
}
