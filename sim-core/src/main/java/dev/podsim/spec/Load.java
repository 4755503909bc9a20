package dev.podsim.spec;

import dev.podsim.document.Field;
import dev.podsim.engine.Durations;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** When requests or messages come: a rate that changes in steps, and how they are spaced. */
public record Load(List<RateStep> steps, Spacing spacing) {
    /** From {@code at}, the rate moves in a straight line to {@code perSecond}, which it reaches after {@code ramp}. */
    public record RateStep(long at, double perSecond, long ramp) {
        /** Whether it begins before the end of a run of this length, and its ramp is over by then. */
        public boolean endsBy(long duration) {
            return at < duration && at + ramp <= duration;
        }
    }

    /** The field {@code arrivals}. */
    public enum Spacing {
        /** At random, as independent users come. */
        POISSON,
        /** Evenly. */
        UNIFORM;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** Reads {@code rate}, {@code steps} and {@code arrivals}. */
    static Load decode(Field holder) {
        return new Load(steps(holder), holder.get("arrivals").oneOf(Spacing.POISSON));
    }

    /** The rate at t=0, for ever. */
    public Load opening() {
        RateStep first = steps.get(0);
        return new Load(first.at == 0 && first.ramp == 0 ? List.of(first) : List.of(), spacing);
    }

    /** About how many arrive in a run of this length. A ramp counts at its higher end. */
    double arrivalsIn(long duration) {
        double total = 0;
        double before = 0;
        for (int i = 0; i < steps.size() && steps.get(i).at < duration; i++) {
            RateStep step = steps.get(i);
            long lasts = (i + 1 < steps.size() ? Math.min(duration, steps.get(i + 1).at) : duration) - step.at;
            total += step.perSecond * Durations.toSeconds(lasts)
                    + Math.max(0, before - step.perSecond) * Durations.toSeconds(Math.min(step.ramp, lasts));
            before = step.perSecond;
        }
        return total;
    }

    private static List<RateStep> steps(Field holder) {
        Field rate = holder.get("rate");
        Field list = holder.get("steps");
        if (!list.isPresent()) {
            return List.of(new RateStep(0, Units.rate(rate, 100), 0));
        }
        rate.forbid("does not go with `steps`. Make it the first step: {at: 0s, rate: ...}");
        List<RateStep> steps = new ArrayList<>();
        for (Field item : list.items()) {
            RateStep step = new RateStep(
                    Units.duration(item.get("at").required(), 0),
                    Units.rate(item.get("rate").required(), 0),
                    Units.duration(item.get("ramp"), 0));
            if (!steps.isEmpty() && step.at <= steps.get(steps.size() - 1).at) {
                item.get("at").reject("must be later than the step before it");
            }
            item.rejectUnknownFields();
            steps.add(step);
        }
        if (steps.isEmpty()) {
            list.reject("needs at least one step, such as {at: 0s, rate: 100/s}");
        }
        return List.copyOf(steps);
    }
}
