package dev.podsim.scenarios.check;

import java.util.OptionalInt;
import java.util.function.IntPredicate;

/** Searches for the value of something unknown at which a workload begins to fail. */
final class Threshold {
    private Threshold() {}

    /** The least value in a range for which the test holds, given that it then goes on holding. */
    static OptionalInt least(int from, int to, IntPredicate holds) {
        if (!holds.test(to)) {
            return OptionalInt.empty();
        }
        int low = from;
        int high = to;
        while (low < high) {
            int middle = low + (high - low) / 2;
            if (holds.test(middle)) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return OptionalInt.of(low);
    }
}
