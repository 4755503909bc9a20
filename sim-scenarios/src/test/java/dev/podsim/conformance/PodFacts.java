package dev.podsim.conformance;

import static dev.podsim.conformance.Timeline.times;

import dev.podsim.document.Mapping;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** {@code pods/web}: the pods labelled {@code app=web}. */
final class PodFacts {
    private static final String PENDING = "pending";

    private PodFacts() {}

    static void extract(Trace trace, Facts facts) {
        Map<String, String> zones = new HashMap<>();
        for (Life node : trace.all("Node")) {
            String zone = Fields.label(node.last(), "topology.kubernetes.io/zone");
            zones.put(node.name(), zone.isEmpty() ? "none" : zone);
        }
        trace.labelled("Pod", "app", "pods").forEach((name, lives) -> {
            Facts.Subject subject = facts.about(name);
            Timeline<List<Mapping>> history = Life.history(lives);
            views(pod -> zones.getOrDefault(node(pod), PENDING)).forEach((aspect, view) -> {
                subject.has(aspect, history.map(view).stages());
                subject.has(aspect + "AtEnd", view.apply(history.last()));
            });
            subject.has("minReady", history.min(pods -> ready(pods).size()));
            subject.has("maxLive", history.max(pods -> live(pods).size()));
            subject.has("maxExisting", history.max(List::size));
            subject.has("whyPending", whyPending(history.last()));
            fates(lives, subject);
        });
    }

    private static Map<String, Function<List<Mapping>, Object>> views(Function<Mapping, String> zone) {
        Map<String, Function<List<Mapping>, Object>> views = new LinkedHashMap<>();
        views.put("counts", PodFacts::counts);
        views.put("readyImages", pods -> tally(ready(pods), Fields::image));
        views.put("owners", pods -> tally(live(pods), Fields::owner));
        views.put("perNode", pods -> tally(live(pods), PodFacts::node));
        views.put("perZone", pods -> tally(live(pods), zone));
        views.put("nodeSpread", pods -> spread(live(pods), PodFacts::node));
        views.put("zoneSpread", pods -> spread(live(pods), zone));
        return views;
    }

    private static void fates(List<Life> lives, Facts.Subject subject) {
        subject.has("total", lives.size());
        subject.has("created", times(lives, Life::created));
        subject.has("deleted", times(lives, Life::deleted));
        subject.has("removed", times(lives, Life::removed));
        subject.has(
                "survivorsCreated",
                times(lives, life -> life.created().filter(t -> life.deleted().isEmpty())));
        List<Mapping> disrupted = lives.stream()
                .map(Life::last)
                .filter(pod -> Fields.isTrue(pod, "DisruptionTarget"))
                .toList();
        subject.has(
                "disruptions",
                tally(
                        disrupted,
                        pod -> Fields.condition(pod, "DisruptionTarget").text("reason")));
        subject.has(
                "nominated",
                distinct(lives.stream()
                        .flatMap(life -> life.timeline().states())
                        .map(pod -> pod.mapping("status").text("nominatedNodeName"))));
    }

    private static Map<String, Object> counts(List<Mapping> pods) {
        long terminating = pods.stream().filter(Fields::isTerminating).count();
        return Map.of("live", live(pods).size(), "ready", ready(pods).size(), "terminating", terminating);
    }

    /** The first sentence of each of the scheduler's messages. */
    private static List<String> whyPending(List<Mapping> pods) {
        return distinct(live(pods).stream()
                .map(pod -> Fields.condition(pod, "PodScheduled").text("message"))
                .map(message -> message.replaceFirst("(?s)\\.+( .*)?$", "")));
    }

    /** Pods in each occupied place, most first, and those without one: for where ties fall at random. */
    private static Map<String, Object> spread(List<Mapping> pods, Function<Mapping, String> place) {
        Map<String, Long> found = tally(pods, place);
        long pending = Objects.requireNonNullElse(found.remove(PENDING), 0L);
        return Map.of(
                PENDING,
                pending,
                "placed",
                found.values().stream().sorted(Comparator.reverseOrder()).toList());
    }

    private static Map<String, Long> tally(List<Mapping> pods, Function<Mapping, String> key) {
        return pods.stream().collect(Collectors.groupingBy(key, TreeMap::new, Collectors.counting()));
    }

    private static List<String> distinct(Stream<String> texts) {
        return texts.filter(text -> !text.isEmpty()).distinct().sorted().toList();
    }

    private static List<Mapping> live(List<Mapping> pods) {
        return pods.stream()
                .filter(pod -> !List.of("Succeeded", "Failed")
                        .contains(pod.mapping("status").text("phase")))
                .filter(pod -> !Fields.isTerminating(pod))
                .toList();
    }

    private static List<Mapping> ready(List<Mapping> pods) {
        return live(pods).stream().filter(Fields::isReady).toList();
    }

    private static String node(Mapping pod) {
        return Fields.nodeName(pod).isEmpty() ? PENDING : Fields.nodeName(pod);
    }
}
