package dev.podsim.scenarios.check;

import dev.podsim.scenarios.remedy.ProbeRemedies;
import dev.podsim.scenarios.text.Figures;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A bug that hangs every replica sooner or later. The question is whether the workload comes back. */
final class DeadlockDrill implements Drill {
    private static final int MOST_PODS = 200;

    @Override
    public String name() {
        return HangDrill.NAME;
    }

    @Override
    public String event() {
        return "Once every pod has hung, each 10 s";
    }

    @Override
    public List<Conditions> conditions(Bench bench) {
        // A controller without clients may leave the probe out on purpose, and no request would tell.
        return bench.client() != null
                        && HangDrill.canHang(bench)
                        && !ProbeRemedies.liveness(bench.target()).isEmpty()
                ? List.of(Conditions.USUAL)
                : List.of();
    }

    @Override
    public Optional<Outcome> run(Bench bench, Conditions conditions) {
        Duration back = Patience.toRestart(bench).plus(Patience.toReplaceAPod(bench));
        Trial trial = bench.start(bench.busy(conditions, back, bench.rate()));
        if (!trial.isSound()) {
            return Optional.empty();
        }
        trial.pods().stream().limit(MOST_PODS).forEach(pod -> HangDrill.hang(trial, pod));
        trial.runFor(back.plusSeconds(10).minus(trial.simulation().now()));
        return Optional.of(trial.outcome().seeing(Fault.NEVER_RESTARTED, trial.restarts() == 0));
    }

    @Override
    public void observe(Bench bench, Set<Fault> found, Notes notes) {
        if (!HangDrill.canHang(bench) || found.contains(Fault.NEVER_RESTARTED)) {
            return;
        }
        Trial trial = bench.start(bench.quiet(Conditions.USUAL));
        if (trial.isSound()) {
            HangDrill.hang(trial, trial.pods().get(0));
            Duration hung = trial.simulation().now();
            notes.add(
                    trial.runUntil(() -> trial.restarts() > 0, Patience.toRestart(bench))
                            ? "A hung process is restarted after "
                                    + Figures.time(trial.simulation().now().minus(hung)) + "."
                            : "A hung process is never restarted. That takes a liveness probe which needs an answer, not only an open port.",
                    false);
        }
    }
}
