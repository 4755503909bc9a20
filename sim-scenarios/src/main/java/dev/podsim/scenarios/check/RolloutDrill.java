package dev.podsim.scenarios.check;

import dev.podsim.Scenario;
import dev.podsim.result.Cause;
import dev.podsim.scenarios.text.Figures;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/** A deploy of a release that works. */
final class RolloutDrill implements Drill {
    private static final Duration PRECISION = Duration.ofMillis(100);
    private static final int LONGEST_DELAY = 64;

    @Override
    public String name() {
        return "rollout";
    }

    @Override
    public String event() {
        return "Each deploy";
    }

    @Override
    public List<Conditions> conditions(Bench bench) {
        if (!bench.subject().rolls()) {
            return List.of();
        }
        return bench.judgesRequests() ? bench.open(Conditions.values()) : List.of(Conditions.USUAL);
    }

    @Override
    public Optional<Outcome> run(Bench bench, Conditions conditions) {
        return deploy(bench, conditions, bench.judgesRequests() ? bench.busy(conditions) : bench.quiet(conditions));
    }

    /** Whether a deploy never finishes. */
    static boolean stalls(Bench bench) {
        return bench.subject().rolls()
                && deploy(bench, Conditions.USUAL, bench.quiet(Conditions.USUAL))
                        .filter(outcome -> outcome.faults().contains(Fault.ROLLOUT_STALLS))
                        .isPresent();
    }

    private static Optional<Outcome> deploy(Bench bench, Conditions conditions, Scenario.Builder scenario) {
        Trial trial = bench.start(scenario);
        if (!trial.isSound()) {
            return Optional.empty();
        }
        trial.perform(DrilledRollout.deploy(bench.subject()));
        boolean finished = trial.recover();
        awaitStart(trial, bench);
        trial.rest();
        return Optional.of(ofReplacement(trial, bench, conditions)
                .counting(Fault.REGISTERED_LATE, true)
                .counting(Fault.ROLLS_TOO_FAST, bench.judgesOutages())
                // A start that a probe cuts short is another drill's.
                .seeing(Fault.ROLLOUT_STALLS, !finished && trial.restarts() == 0));
    }

    /** A pod that no probe gates is Ready, and fails requests, until it has started. */
    static void awaitStart(Trial trial, Bench bench) {
        if (bench.container().readinessProbe() == null) {
            long failed;
            Duration giveUp = trial.simulation().now().plus(Patience.toReplaceAPod(bench));
            do {
                failed = trial.failed();
                trial.runFor(Duration.ofSeconds(1));
            } while (trial.failed() > failed && trial.simulation().now().compareTo(giveUp) < 0);
        }
    }

    /** Judges how the old pods stopped and the new ones began. */
    static Outcome ofReplacement(Trial trial, Bench bench, Conditions conditions) {
        Outcome outcome = trial.outcome();
        if (cutsConnections(bench, conditions)) {
            outcome = outcome.forgiving(Cause.EXITED_MID_REQUEST, Cause.KILLED_AFTER_GRACE);
        }
        // With no successor, routing stays with a pod to its end, however long it sleeps.
        return outcome.counting(Fault.STOPS_EARLY, outcome.failed(Fault.ROLLS_TOO_FAST) == 0)
                .counting(
                        Fault.PROXY_STOPS_EARLY,
                        outcome.failed(Fault.ROLLS_TOO_FAST) == 0
                                && !Fault.PROXY_STOPS_EARLY.remedies(bench).isEmpty())
                .counting(Fault.READY_EARLY, true);
    }

    private static boolean cutsConnections(Bench bench, Conditions conditions) {
        return bench.hasLastingConnections(conditions)
                && !List.of("", "drain").contains(bench.described().text("onSigterm"));
    }

    @Override
    public String threshold(Bench bench, Fault fault) {
        if (fault != Fault.STOPS_EARLY || bench.described().has("shutdownDelay")) {
            return "";
        }
        OptionalInt tenths = Threshold.least(
                0,
                LONGEST_DELAY,
                delay -> deploy(
                                bench,
                                Conditions.USUAL,
                                bench.busy(Conditions.USUAL)
                                        .app(bench.app().shutdownDelay(PRECISION.multipliedBy(delay))))
                        .filter(outcome -> outcome.failed(fault) == 0)
                        .isPresent());
        return tenths.orElse(0) == 0
                ? ""
                : "Even with prompt routing, it loses requests unless the app keeps serving for "
                        + Figures.time(PRECISION.multipliedBy(tenths.getAsInt())) + " after SIGTERM.";
    }

    @Override
    public void observe(Bench bench, Set<Fault> found, Notes notes) {
        if (bench.client() == null) {
            notes.add("No Service brings it clients, so no drill counts requests.", false);
        } else if (cutsConnections(bench, Conditions.USUAL)) {
            notes.add(
                    "It does not drain on SIGTERM, so a deploy cuts off the requests on its lasting connections. Only the app can cure that.",
                    true);
        }
    }
}
