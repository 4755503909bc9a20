package dev.podsim.scenarios.batch;

import dev.podsim.Scenario;
import dev.podsim.Simulation;
import dev.podsim.document.Mapping;
import dev.podsim.result.WatchEvent;
import dev.podsim.scenarios.ScenarioFiles;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A run of one Job or CronJob named {@code work}, with all that a watch saw of it. */
record BatchRun(List<WatchEvent> seen) {
    static final String TEMPLATE = "template: {spec: {restartPolicy: Never, containers: [{name: app, image: work}]}}";

    static String job(String spec) {
        return manifest("Job", spec + ", " + TEMPLATE);
    }

    static String cronJob(String spec) {
        return manifest("CronJob", spec + ", jobTemplate: {spec: {backoffLimit: 0, " + TEMPLATE + "}}");
    }

    static String patch(String at, String kind, String spec) {
        return step(at, "patch " + kind + " work --type merge -p '{\"spec\": " + spec + "}'");
    }

    static String step(String at, String command) {
        return "{at: " + at + ", kubectl: \"" + command.replace("\"", "\\\"") + "\"}";
    }

    static Scenario scenario(String spec, String manifest) {
        return ScenarioFiles.parse("{apiVersion: podsim/v1, kind: Scenario, metadata: {name: batch}, spec: {" + spec
                + "}}\n---\n" + manifest);
    }

    static BatchRun of(String duration, String app, String manifest, String... steps) {
        return of(scenario(
                "start: empty, duration: %s, apps: [{image: work, %s}], timeline: [%s]"
                        .formatted(duration, app, String.join(", ", steps)),
                manifest));
    }

    static BatchRun of(Scenario scenario) {
        List<WatchEvent> seen = new ArrayList<>();
        Simulation simulation = scenario.start();
        simulation.watch(seen::add);
        simulation.finish();
        return new BatchRun(seen);
    }

    Stream<WatchEvent> all(String kind) {
        return seen.stream().filter(event -> event.object().text("kind").equals(kind));
    }

    /** The whole seconds at which objects of a kind were created. */
    List<Long> created(String kind) {
        return all(kind)
                .filter(event -> event.type() == WatchEvent.Type.ADDED)
                .map(event -> event.time().toSeconds())
                .toList();
    }

    /** How many objects of a kind are left at the end. */
    long left(String kind) {
        return created(kind).size()
                - all(kind)
                        .filter(event -> event.type() == WatchEvent.Type.DELETED)
                        .count();
    }

    Mapping last(String kind) {
        return all(kind).reduce((first, second) -> second).orElseThrow().object();
    }

    String status(String field) {
        return last("Job").mapping("status").text(field);
    }

    /** The Job's true conditions at the end, each as its type and reason. */
    List<String> conditions() {
        return last("Job").mapping("status").sequence("conditions").items().stream()
                .map(Mapping.class::cast)
                .filter(condition -> condition.text("status").equals("True"))
                .map(condition -> condition.text("type") + " " + condition.text("reason"))
                .toList();
    }

    List<String> eventReasons() {
        return all("Event").map(event -> event.object().text("reason")).toList();
    }

    private static String manifest(String kind, String spec) {
        return "{apiVersion: batch/v1, kind: " + kind + ", metadata: {name: work}, spec: {" + spec + "}}";
    }
}
