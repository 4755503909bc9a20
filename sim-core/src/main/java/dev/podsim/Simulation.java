package dev.podsim;

import dev.podsim.engine.Durations;
import dev.podsim.result.WatchEvent;
import dev.podsim.run.Run;
import dev.podsim.spec.Plan;
import java.time.Duration;
import java.util.function.Consumer;

/** A run that has reached t=0. It belongs to one thread. Neither watching it nor running it in parts changes it. */
public final class Simulation {
    private final Run run;

    Simulation(Plan plan) {
        run = new Run(plan);
    }

    /** Shows every object that exists now, as added, and from then on every change. */
    public void watch(Consumer<WatchEvent> listener) {
        run.watch(listener);
    }

    /** The simulated time since t=0. */
    public Duration now() {
        return Duration.ofNanos(run.elapsed());
    }

    /**
     * Runs on for a time, but not past the scenario's end.
     *
     * @throws BadInputException if a step is rejected
     */
    public void runFor(Duration time) {
        run.runUntil(Durations.plus(run.elapsed(), time.toNanos()));
    }

    /** How many events the simulator has handled so far: the run's cost, the same on any machine. */
    public long events() {
        return run.events();
    }

    /**
     * Runs to the scenario's end, and follows the requests that have begun by then to theirs.
     *
     * @throws BadInputException if a step is rejected, or the scenario names something that never exists
     */
    public Result finish() {
        return run.finish();
    }
}
