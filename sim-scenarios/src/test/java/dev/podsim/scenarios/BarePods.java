package dev.podsim.scenarios;

import dev.podsim.Result;
import dev.podsim.result.StoryLine;
import java.util.stream.Collectors;

/** Scenarios of a few pods on one node, which has 2 CPUs and 4Gi. */
final class BarePods {
    /** Sends to the pod {@code web}. */
    static final String SERVICE = "---\n{apiVersion: v1, kind: Service, metadata: {name: web},"
            + " spec: {selector: {app: web}, ports: [{port: 80}]}}\n";

    private BarePods() {}

    static String pod(String name, String spec) {
        return "---\n{apiVersion: v1, kind: Pod, metadata: {name: " + name + ", labels: {app: " + name + "}}, spec: {"
                + spec + "}}\n";
    }

    static Result run(String spec, String manifests) {
        return ClusterAutoscalerTest.scenario("nodes: [{cpu: 2, memory: 4Gi}], " + spec, manifests)
                .run();
    }

    /** With the output of its kubectl steps. */
    static String story(Result result) {
        return result.story().stream().map(StoryLine::text).collect(Collectors.joining("\n"));
    }
}
