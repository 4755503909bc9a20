package dev.podsim.scenarios;

import dev.podsim.Result;
import dev.podsim.Scenario;
import dev.podsim.result.Cause;
import dev.podsim.result.CauseCount;
import java.util.List;

/** Runs traffic for {@code shop.example} against the Services web and api, which have two pods each, and empty. */
final class EdgeShop {
    private static final String WORKLOAD = """
            ---
            {apiVersion: apps/v1, kind: Deployment, metadata: {name: NAME},
             spec: {replicas: COUNT, selector: {matchLabels: {app: NAME}}, template: {metadata: {labels: {app: NAME}},
               spec: {containers: [{name: app, image: NAME, ports: [{containerPort: 80}],
                 lifecycle: {preStop: {sleep: {seconds: 20}}}}]}}}}
            ---
            {apiVersion: v1, kind: Service, metadata: {name: NAME}, spec: {selector: {app: NAME}, ports: [{port: 80}]}}
            """;

    private EdgeShop() {}

    static Result run(String traffic, String web, String timeline, String... manifests) {
        return scenario(traffic, web, timeline, manifests).run();
    }

    /** Every request to api fails, and so shows where it went. {@code web} is more fields of web's app. */
    static Scenario scenario(String traffic, String web, String timeline, String... manifests) {
        StringBuilder text = new StringBuilder("""
                apiVersion: podsim/v1
                kind: Scenario
                metadata: {name: edge}
                spec:
                  duration: 20s
                  apps: [{image: web, %s}, {image: api, errors: 100%%}]
                  traffic: [{%s, arrivals: uniform}]
                  timeline: [%s]
                """.formatted(
                        web.isEmpty() ? "wait: 1ms" : web,
                        traffic.contains("rate") ? traffic : traffic + ", rate: 20/s, timeout: 2m",
                        timeline));
        for (String name : List.of("web", "api", "empty")) {
            text.append(WORKLOAD.replace("NAME", name).replace("COUNT", name.equals("empty") ? "0" : "2"));
        }
        for (String manifest : manifests) {
            text.append("---\n").append(manifest).append('\n');
        }
        return ScenarioFiles.parse(text.toString());
    }

    static Result get(String path, String... manifests) {
        return run("ingress: shop.example" + path, "", "", manifests);
    }

    /** {@code web} or {@code api} for the Service that got the requests, or else why they failed. */
    static String outcome(Result result) {
        if (result.causes().isEmpty()) {
            return "web";
        }
        CauseCount first = result.causes().get(0);
        return first.cause() == Cause.APP_ERROR ? "api" : first.examples().get(0);
    }

    static String object(String apiVersion, String kind, String metadata, String spec) {
        return "{apiVersion: " + apiVersion + ", kind: " + kind + ", metadata: {" + metadata + "}, spec: {" + spec
                + "}}";
    }
}
