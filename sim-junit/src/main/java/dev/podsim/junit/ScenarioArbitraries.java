package dev.podsim.junit;

import dev.podsim.Scenario;
import dev.podsim.Timeline;
import dev.podsim.builder.TrafficBuilder;
import dev.podsim.spec.Action;
import dev.podsim.spec.Step;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import org.assertj.core.annotation.CheckReturnValue;

/** jqwik's arbitraries for one scenario. All times are whole seconds in the first half of its duration. */
@CheckReturnValue
public final class ScenarioArbitraries {
    private final String name;
    private final Targets targets;
    private final Arbitrary<Duration> times;

    private ScenarioArbitraries(Scenario scenario) {
        name = scenario.name();
        targets = new Targets(scenario);
        times = Arbitraries.longs()
                .between(0, scenario.duration().toSeconds() / 2)
                .map(Duration::ofSeconds);
    }

    /** Looks at the scenario's cluster at t=0, for its nodes, workloads and Services. */
    public static ScenarioArbitraries of(Scenario scenario) {
        return new ScenarioArbitraries(scenario);
    }

    /**
     * Single faults of these kinds, or of all if none is given. A step may fail, since an earlier fault may have taken
     * its pod, and a budget may rightly hold its drain up.
     *
     * @throws IllegalArgumentException if the scenario has nothing for them to strike
     */
    public Arbitrary<Step> faults(Fault... kinds) {
        List<Fault> chosen = List.of(kinds.length == 0 ? Fault.values() : kinds);
        List<Arbitrary<? extends Action>> actions = new ArrayList<>();
        chosen.stream()
                .map(targets::actions)
                .filter(some -> !some.isEmpty())
                .forEach(some -> actions.add(Arbitraries.of(some)));
        if (actions.isEmpty()) {
            throw new IllegalArgumentException("scenario " + name + " has nothing at t=0 for " + chosen
                    + " to strike. Give it a Deployment, a StatefulSet or a DaemonSet, and nodes");
        }
        return Combinators.combine(times, Arbitraries.<Action>oneOf(actions))
                .as((time, action) -> Step.at(time, action).allowedToFail());
    }

    /** Timelines of up to so many {@link #faults}, which shrink to fewer and earlier ones. */
    public Arbitrary<Timeline> timelines(int mostFaults, Fault... kinds) {
        if (mostFaults < 1) {
            throw new IllegalArgumentException("a search needs room for at least 1 fault, but was given " + mostFaults);
        }
        return faults(kinds)
                .list()
                .ofMaxSize(mostFaults)
                .map(steps -> Timeline.of(steps.stream()
                        .sorted(Comparator.comparingLong(Step::at))
                        .toList()));
    }

    /**
     * Traffic named {@code arbitrary} to a port of one of the Services, whose rate jumps up to three times. It shrinks to
     * one low rate.
     *
     * @throws IllegalArgumentException if the scenario has no Service
     */
    public Arbitrary<TrafficBuilder> traffic(int mostPerSecond) {
        if (targets.services().isEmpty()) {
            throw new IllegalArgumentException("scenario " + name + " has no Service at t=0 to send traffic to");
        }
        Arbitrary<Integer> rates = Arbitraries.integers().between(1, mostPerSecond);
        Arbitrary<Map<Duration, Integer>> jumps = Combinators.combine(times, rates)
                .as(Map::entry)
                .list()
                .ofMaxSize(3)
                .map(ScenarioArbitraries::byTime);
        return Combinators.combine(Arbitraries.of(targets.services()), rates, jumps)
                .as(ScenarioArbitraries::traffic);
    }

    private static Map<Duration, Integer> byTime(List<Map.Entry<Duration, Integer>> jumps) {
        Map<Duration, Integer> sorted = new TreeMap<>();
        jumps.forEach(jump -> sorted.put(jump.getKey(), jump.getValue()));
        return sorted;
    }

    private static TrafficBuilder traffic(String service, int opening, Map<Duration, Integer> jumps) {
        TrafficBuilder traffic = TrafficBuilder.toService(service)
                .name("arbitrary")
                .step(Duration.ZERO, jumps.getOrDefault(Duration.ZERO, opening));
        for (Map.Entry<Duration, Integer> jump : jumps.entrySet()) {
            if (!jump.getKey().isZero()) {
                traffic = traffic.step(jump.getKey(), jump.getValue());
            }
        }
        return traffic;
    }
}
