package dev.podsim.scenarios.argo;

import dev.podsim.Result;
import dev.podsim.Simulation;
import dev.podsim.api.apps.ReplicaSet;
import dev.podsim.api.argo.Rollout;
import dev.podsim.api.core.Service;
import dev.podsim.result.StoryLine;
import dev.podsim.scenarios.ScenarioFiles;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A Rollout of ten replicas with its Services. Version 2 works, and the versions "bad", "slow" and "stuck" do not. */
final class Shop {
    static final String TEMPLATE = """
            {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: "shop/web:1", ports: [{containerPort: 8080}],
                readinessProbe: {httpGet: {path: /, port: 8080}, periodSeconds: 2}, lifecycle: {preStop: {sleep: {seconds: 25}}}}]}}""";

    private String spec = "replicas: 10, selector: {matchLabels: {app: web}}, template: " + TEMPLATE;
    private String traffic = "{service: web, rate: 100/s}";
    private final List<String> steps = new ArrayList<>();
    private final List<String> documents = new ArrayList<>();
    private final String strategy;

    Shop(String strategy) {
        this.strategy = strategy;
        for (String name : List.of("web", "web-stable", "web-canary")) {
            with("v1", "Service", name, "{selector: {app: web}, ports: [{port: 80, targetPort: 8080}]}");
        }
    }

    Shop spec(String fields) {
        spec = fields;
        return this;
    }

    Shop plus(String fields) {
        return spec(spec + ", " + fields);
    }

    Shop traffic(String entry) {
        traffic = entry;
        return this;
    }

    Shop with(String apiVersion, String kind, String name, String objectSpec) {
        return with("{apiVersion: " + apiVersion + ", kind: " + kind + ", metadata: {name: " + name + "}, spec: "
                + objectSpec + "}");
    }

    Shop with(String document) {
        documents.add(document);
        return this;
    }

    /** An AnalysisTemplate named check, whose argument hash is for the Rollout to give. */
    Shop metric(String fields, String query) {
        return with(
                "argoproj.io/v1alpha1",
                "AnalysisTemplate",
                "check",
                "{args: [{name: hash, value: none}], metrics: [{name: m, " + fields
                        + ", provider: {prometheus: {query: '" + query + "'}}}]}");
    }

    Shop at(int seconds, String line) {
        steps.add("{at: " + seconds + "s, mayFail: true, kubectl: '" + line + "'}");
        return this;
    }

    Shop step(String entry) {
        steps.add(entry);
        return this;
    }

    Shop release(String version) {
        return step("{at: 10s, kubectl: 'argo rollouts set image web app=shop/web:" + version + "'}");
    }

    String manifests() {
        return "{apiVersion: argoproj.io/v1alpha1, kind: Rollout, metadata: {name: web}, spec: {" + spec
                + ", strategy: " + strategy + "}}\n---\n" + String.join("\n---\n", documents);
    }

    Simulation start() {
        String all = String.join(" ", steps);
        String apps = Stream.of("bad', errors: 50%", "slow', wait: 400ms", "stuck', unready: 24h")
                .filter(app -> all.contains("shop/web:" + app.substring(0, app.indexOf('\''))))
                .map(app -> ", {image: 'shop/web:" + app + "}")
                .collect(Collectors.joining());
        return ScenarioFiles.parse(
                        "{apiVersion: podsim/v1, kind: Scenario, spec: {duration: 5m, apps: [{image: 'shop/web:*', startup: 4s, wait: 20ms, onSigterm: drain}"
                                + apps + "], traffic: [" + traffic + "], timeline: [" + String.join(", ", steps)
                                + "]}}\n---\n" + manifests())
                .start();
    }

    /** Runs on to a second, and gives the Rollout. */
    static Rollout rolloutAt(Simulation run, int second) {
        run.runFor(Duration.ofSeconds(second).minus(run.now()));
        return run.cluster().get(Rollout.KIND, "web");
    }

    /** The same for the sizes of its ReplicaSets, oldest first. */
    static List<Integer> sizesAt(Simulation run, int second) {
        rolloutAt(run, second);
        return run.cluster().list(ReplicaSet.KIND).stream()
                .filter(set -> set.labels().containsKey(Rollout.TEMPLATE_HASH_LABEL))
                .map(ReplicaSet::desiredReplicas)
                .toList();
    }

    static String selected(Simulation run, String service) {
        return run.cluster()
                .get(Service.KIND, service)
                .spec()
                .mapping("selector")
                .text(Rollout.TEMPLATE_HASH_LABEL);
    }

    static String story(Result result) {
        return result.story().stream().map(StoryLine::text).collect(Collectors.joining("\n"));
    }
}
