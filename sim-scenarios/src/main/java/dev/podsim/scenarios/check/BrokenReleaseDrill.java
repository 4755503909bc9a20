package dev.podsim.scenarios.check;

import dev.podsim.Steps;
import dev.podsim.scenarios.text.Figures;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A deploy of a release that does not work. */
final class BrokenReleaseDrill implements Drill {
    private static final String IMAGE = "broken-release";
    private static final Duration LATE_CRASH = Duration.ofSeconds(20);

    @Override
    public String name() {
        return "broken-release";
    }

    @Override
    public String event() {
        return "A release that never opens its port";
    }

    @Override
    public List<Conditions> conditions(Bench bench) {
        return bench.subject().rolls() && bench.judgesRequests() ? List.of(Conditions.USUAL) : List.of();
    }

    @Override
    public Optional<Outcome> run(Bench bench, Conditions conditions) {
        Trial trial = bench.start(bench.busy(conditions).app(IMAGE, app -> app.startup(Duration.ofDays(365))));
        if (!trial.isSound()) {
            return Optional.empty();
        }
        release(trial, bench, Patience.toStop(bench));
        trial.rest();
        return Optional.of(trial.outcome()
                .counting(Fault.READY_EARLY, true)
                .counting(Fault.ROLLS_TOO_FAST, bench.judgesOutages()));
    }

    /** Says whether it replaced every pod. */
    private static boolean release(Trial trial, Bench bench, Duration patience) {
        trial.perform(
                Steps.setImage(bench.subject().reference(), bench.container().name(), IMAGE));
        return trial.runUntil(
                () -> trial.pods().stream()
                        .allMatch(pod -> pod.spec().containers().stream()
                                .anyMatch(each -> each.image().equals(IMAGE))),
                patience);
    }

    @Override
    public void observe(Bench bench, Set<Fault> found, Notes notes) {
        if (conditions(bench).isEmpty() || found.contains(Fault.READY_EARLY)) {
            return;
        }
        Trial trial = bench.start(bench.quiet(Conditions.USUAL).app(IMAGE, app -> app.exit(LATE_CRASH, 1)));
        if (trial.isSound() && release(trial, bench, Patience.toReplaceAPod(bench))) {
            notes.add(
                    "A release that crashes " + Figures.time(LATE_CRASH)
                            + " after its start replaces every pod. A longer minReadySeconds would stop it.",
                    false);
        }
    }
}
