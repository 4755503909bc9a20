package dev.podsim.spec;

import dev.podsim.api.Manifest;
import dev.podsim.engine.Durations;
import java.util.List;
import java.util.stream.Stream;

/** Everything that a run is a function of. */
public record Plan(String name, ScenarioSpec spec, List<Manifest> manifests, List<Step> timeline) {
    /** Long enough for a dead node's eviction and a progress deadline. */
    private static final long AFTERMATH = 11 * Durations.MINUTE;

    public Plan {
        manifests = List.copyOf(manifests);
        timeline = List.copyOf(timeline);
    }

    /** The length of the run, from t=0. */
    public long duration() {
        return spec.duration() > 0
                ? spec.duration()
                : Math.max(0, timeline.stream().mapToLong(Step::at).max().orElse(0)) + AFTERMATH;
    }

    /** Of its traffic and its queues. */
    public List<Load> loads() {
        return Stream.concat(
                        spec.traffic().stream().map(Traffic::load),
                        spec.queues().stream().map(QueueSpec::load))
                .toList();
    }

    /** How many requests and messages come from outside, on average. */
    public double arrivals() {
        return loads().stream().mapToDouble(load -> load.arrivalsIn(duration())).sum();
    }

    public Plan withSeed(long seed) {
        return new Plan(name, spec.with(spec.duration(), seed), manifests, timeline);
    }

    /** With other steps, and as long as it was. */
    public Plan withTimeline(List<Step> steps) {
        return new Plan(name, spec.with(duration(), spec.seed()), manifests, steps);
    }
}
