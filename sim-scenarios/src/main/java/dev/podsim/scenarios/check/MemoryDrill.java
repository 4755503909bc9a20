package dev.podsim.scenarios.check;

import dev.podsim.Scenario;
import dev.podsim.Simulation;
import dev.podsim.api.core.PodSpec;
import dev.podsim.api.meta.Quantity;
import dev.podsim.document.Mapping;
import dev.podsim.scenarios.text.Figures;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Memory that grows. It is judged only if it is described, and has a bound. */
final class MemoryDrill implements Drill {
    static final Duration WATCHED = Duration.ofDays(7);
    private static final Duration AROUND = Duration.ofSeconds(15);

    @Override
    public String name() {
        return "memory-growth";
    }

    @Override
    public String event() {
        return "Its first OOM kill";
    }

    @Override
    public List<Conditions> conditions(Bench bench) {
        Mapping memory = bench.described().mapping("memory");
        return memory.isEmpty() || memory.has("leak") ? List.of() : List.of(Conditions.USUAL);
    }

    @Override
    public Optional<Outcome> run(Bench bench, Conditions conditions) {
        Trial watch = watch(bench, bench.quiet(conditions));
        Duration killed = wasKilled(watch) ? watch.simulation().now() : Duration.ZERO;
        Duration from = killed.compareTo(AROUND) > 0 ? killed.minus(AROUND) : Duration.ZERO;
        Trial trial = bench.start(bench.busy(conditions, from, bench.rate()));
        trial.runFor(killed.plus(AROUND));
        return Optional.of(trial.outcome().seeing(Fault.MEMORY_LIMIT, wasKilled(watch)));
    }

    /** Runs until a container is killed or a pod evicted. */
    private static Trial watch(Bench bench, Scenario.Builder scenario) {
        Trial trial = bench.start(scenario);
        Simulation simulation = trial.simulation();
        simulation.runUntil(
                cluster -> simulation.now().equals(WATCHED) || wasKilled(trial) || wasEvicted(trial), WATCHED);
        return trial;
    }

    static boolean wasKilled(Trial trial) {
        return trial.hasEnded(ended -> ended.reason().equals("OOMKilled"));
    }

    private static boolean wasEvicted(Trial trial) {
        return trial.pods().stream().anyMatch(pod -> pod.status().reason().equals("Evicted"));
    }

    @Override
    public void observe(Bench bench, Set<Fault> found, Notes notes) {
        if (bench.described().mapping("memory").has("leak")) {
            Trial trial = watch(bench, bench.quiet(Conditions.USUAL));
            if (wasKilled(trial) || wasEvicted(trial)) {
                notes.add(
                        "Its leak ends a pod after "
                                + Figures.time(Duration.ofSeconds(
                                        trial.simulation().now().toSeconds()))
                                + ". A higher limit would only put that off.",
                        true);
            }
        } else if (!bench.described().has("memory")) {
            Trial trial =
                    watch(bench, bench.quiet(Conditions.USUAL).app(bench.app().memoryLeak(Quantity.mebibytes(10))));
            trial.pods().stream().findFirst().ifPresent(pod -> notes.add(endOf(trial, pod.spec(), bench), false));
        }
    }

    /** The pod is a real one, which a LimitRange may have given a limit. */
    private static String endOf(Trial trial, PodSpec pod, Bench bench) {
        long limit = pod.containers().stream()
                .filter(container -> container.name().equals(bench.container().name()))
                .mapToLong(container -> container.limits().memoryBytes())
                .sum();
        if (limit > 0 && wasKilled(trial)) {
            return "It is OOM-killed if its memory grows past " + Quantity.ofBytes(limit) + ".";
        }
        return "With no memory limit, a leak fills its node until "
                + (wasEvicted(trial) ? "the kubelet evicts pods" : "the kernel kills processes")
                + (pod.requests().memoryBytes() == 0
                        ? "; with no request, it is among the first to go when any pod does that."
                        : ".");
    }
}
