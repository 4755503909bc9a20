package dev.podsim.junit;

import dev.podsim.Result;
import dev.podsim.scenarios.advice.Goal;
import dev.podsim.spec.Measure;
import java.util.function.ToDoubleFunction;

/**
 * What an assertion wants of a run, in a form that can be asked of other runs too, when remedies are tried.
 *
 * @param subject the name of a traffic, a database, a queue or a workload; empty for all
 */
record Bound(Measure measure, String subject, ToDoubleFunction<Result> figure, double least, double most) {

    static Bound atMost(Measure measure, String subject, ToDoubleFunction<Result> figure, double most) {
        return new Bound(measure, subject, figure, Double.NEGATIVE_INFINITY, most);
    }

    static Bound below(Measure measure, String subject, ToDoubleFunction<Result> figure, double limit) {
        return atMost(measure, subject, figure, Math.nextDown(limit));
    }

    boolean holdsIn(Result result) {
        return excessIn(result) == 0;
    }

    Goal goalFor(Result result) {
        return Goal.bound(result, measure, subject, this::excessIn);
    }

    private double excessIn(Result result) {
        double seen = figure.applyAsDouble(result);
        // A run that has no such figure keeps no bound.
        return Double.isNaN(seen) ? Double.POSITIVE_INFINITY : seen - Math.max(least, Math.min(most, seen));
    }
}
