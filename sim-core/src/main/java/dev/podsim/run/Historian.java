package dev.podsim.run;

import dev.podsim.result.History;
import dev.podsim.spec.Plan;

/** Keeps a {@link History}. It only watches. */
final class Historian {
    Historian(Cluster cluster, Plan plan) {}

    History history() {
        return new History();
    }
}
