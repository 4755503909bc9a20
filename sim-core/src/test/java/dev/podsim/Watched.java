package dev.podsim;

import dev.podsim.document.Mapping;
import dev.podsim.result.WatchEvent;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** A finished run, with every change that its objects went through. */
public record Watched(Result result, List<WatchEvent> events) {
    public static Watched run(Scenario.Builder scenario) {
        List<WatchEvent> events = new ArrayList<>();
        Simulation simulation = scenario.build().start();
        simulation.watch(events::add);
        return new Watched(simulation.finish(), events);
    }

    public List<WatchEvent> of(String kind) {
        return events.stream()
                .filter(event -> event.object().text("kind").equals(kind))
                .toList();
    }

    /** For each object of a kind that ever passed the test, in order, the second at which it first did. */
    public List<Double> firstTimes(String kind, Predicate<WatchEvent> test) {
        Map<String, Double> times = new LinkedHashMap<>();
        of(kind).stream()
                .filter(test)
                .forEach(event -> times.putIfAbsent(
                        event.object().mapping("metadata").text("name"),
                        event.time().toNanos() / 1e9));
        return List.copyOf(times.values());
    }

    /** The object of this kind that changed last, as it then was. */
    public Mapping last(String kind) {
        List<WatchEvent> changes = of(kind);
        return changes.get(changes.size() - 1).object();
    }
}
