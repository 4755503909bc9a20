package dev.podsim.scenarios.experiment;

import dev.podsim.result.Assumption;
import dev.podsim.result.Omission;
import java.util.List;

/** Several variants, run on the same seeds. */
public sealed interface Study permits Comparison, Sweep, Tuning {
    /** At least one. */
    List<Outcome> outcomes();

    /** Whether every expectation held in every run. */
    default boolean passed() {
        return outcomes().stream().allMatch(Outcome::passed);
    }

    /** Whether there are several variants, and on each seed the very same happened in all of them. */
    default boolean madeNoDifference() {
        return outcomes().size() > 1
                && outcomes().stream().map(Outcome::digest).distinct().count() == 1;
    }

    /** What any run assumed. */
    default List<Assumption> assumed() {
        return Outcome.union(outcomes(), Outcome::assumed);
    }

    /** What any run left out. */
    default List<Omission> notModelled() {
        return Outcome.union(outcomes(), Outcome::notModelled);
    }
}
