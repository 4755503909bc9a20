package dev.podsim.scenarios;

import dev.podsim.Result;
import dev.podsim.Simulation;
import dev.podsim.document.Mapping;
import dev.podsim.result.WatchEvent;
import java.util.ArrayList;
import java.util.List;

/** A finished run of a scenario in YAML, with all that a watch on it showed. */
record Watched(Result result, List<WatchEvent> trace) {
    /** {@code spec} is the inside of a flow map, and each manifest one document. */
    static Watched run(String spec, String... manifests) {
        Simulation simulation = ScenarioFiles.parse(yaml(spec, manifests)).start();
        List<WatchEvent> trace = new ArrayList<>();
        simulation.watch(trace::add);
        return new Watched(simulation.finish(), trace);
    }

    static String yaml(String spec, String... manifests) {
        return "{apiVersion: podsim/v1, kind: Scenario, metadata: {name: test}, spec: {" + spec + "}}\n---\n"
                + String.join("\n---\n", manifests);
    }

    static String object(String kind, String name, String fields) {
        return "{apiVersion: v1, kind: " + kind + ", metadata: {name: " + name + "}, " + fields + "}";
    }

    /** The Deployment web, with more fields for its container app and for its pods. */
    static String web(int replicas, String container, String pod) {
        return "{apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {replicas: " + replicas
                + ", strategy: {rollingUpdate: {maxSurge: 1, maxUnavailable: 0}}, selector: {matchLabels: {app: web}},"
                + " template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: 'web:1', "
                + container + "}], " + pod + "}}}}";
    }

    List<WatchEvent> of(String kind) {
        return trace.stream()
                .filter(event -> event.object().text("kind").equals(kind))
                .toList();
    }

    Mapping last(String kind) {
        return of(kind).get(of(kind).size() - 1).object();
    }

    List<WatchEvent> events(String reason) {
        return of("Event").stream()
                .filter(event -> event.object().text("reason").equals(reason))
                .toList();
    }

    List<String> messages(String reason) {
        return events(reason).stream()
                .map(event -> event.object().text("message"))
                .toList();
    }

    /** When each of these Events came, in seconds. */
    List<Double> times(String reason) {
        return events(reason).stream()
                .map(event -> event.time().toMillis() / 1000.0)
                .toList();
    }

    List<String> assumed() {
        return result.assumed().stream()
                .map(each -> each.object() + " " + each.assumption())
                .toList();
    }
}
