package dev.podsim.scenarios.check;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/** An app that takes its time to open its port. */
final class SlowStartDrill implements Drill {
    private static final int LONGEST_TRIED = 600;

    @Override
    public String name() {
        return "slow-start";
    }

    @Override
    public String event() {
        return "While it restarts, each 10 s";
    }

    @Override
    public List<Conditions> conditions(Bench bench) {
        return canBeKilled(bench) && !bench.described().has("exit")
                ? List.of(bench.mayStartSlowly() ? Conditions.SLOW_START : Conditions.USUAL)
                : List.of();
    }

    private static boolean canBeKilled(Bench bench) {
        return bench.container().livenessProbe() != null || bench.container().startupProbe() != null;
    }

    @Override
    public Optional<Outcome> run(Bench bench, Conditions conditions) {
        Trial trial = bench.start(bench.busy(conditions));
        trial.runFor(Duration.ofSeconds(10));
        return Optional.of(trial.outcome().seeing(Fault.KILLED_STARTING, wasKilled(trial)));
    }

    /** The Event that says so may be lost, since the kubelet sends only so many. An app that gives up exits with 1. */
    private static boolean wasKilled(Trial trial) {
        return trial.restarts() > 0 && !MemoryDrill.wasKilled(trial) && !trial.hasEnded(ended -> ended.exitCode() == 1);
    }

    @Override
    public String threshold(Bench bench, Fault fault) {
        OptionalInt killing = Threshold.least(1, LONGEST_TRIED, seconds -> {
            Duration startup = Duration.ofSeconds(seconds);
            Trial trial = bench.start(bench.quiet(Conditions.USUAL)
                    .startEmpty()
                    .app(bench.app().startup(startup).cpuStartup(Duration.ZERO, 1)));
            Duration patience = startup.plus(Patience.toReplaceAPod(bench));
            // The first kill is the answer, and spares the run all the later ones.
            for (Duration step = Duration.ofSeconds(16);
                    trial.simulation().now().compareTo(patience) < 0 && !wasKilled(trial);
                    step = step.multipliedBy(2)) {
                trial.runFor(step);
            }
            return wasKilled(trial);
        });
        return killing.isEmpty()
                ? ""
                : "The " + (bench.container().startupProbe() == null ? "liveness" : "startup")
                        + " probe kills it if start-up takes over " + (killing.getAsInt() - 1) + " s.";
    }

    @Override
    public void observe(Bench bench, Set<Fault> found, Notes notes) {
        if (!conditions(bench).isEmpty() && !found.contains(Fault.KILLED_STARTING)) {
            String threshold = threshold(bench, Fault.KILLED_STARTING);
            if (!threshold.isEmpty()) {
                notes.add(threshold, false);
            }
        }
    }
}
