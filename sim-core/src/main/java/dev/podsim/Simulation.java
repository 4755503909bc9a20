package dev.podsim;

import dev.podsim.result.WatchEvent;
import dev.podsim.spec.Plan;
import java.util.function.Consumer;

/** A run that has reached t=0. It belongs to one thread. */
public final class Simulation {
    Simulation(Plan plan) {}

    /**
     * Shows every object that exists now, as added, and from then on every change. Watching never changes the run.
     */
    public void watch(Consumer<WatchEvent> listener) {
        throw new UnsupportedOperationException();
    }

    /**
     * Runs to the scenario's end, and follows the requests that have begun by then to theirs.
     *
     * @throws BadInputException if a step is rejected, or the scenario names something that never exists
     */
    public Result finish() {
        throw new UnsupportedOperationException();
    }
}
