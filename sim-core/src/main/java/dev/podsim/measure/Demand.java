package dev.podsim.measure;

import dev.podsim.spec.Load;
import java.util.List;

/**
 * Where work comes from: a traffic or a queue. Each request carries its own through all the calls that it causes.
 *
 * @param name such as {@code the traffic web}
 * @param unit what arrives, in the plural
 */
public record Demand(String name, String unit, Load load) {
    /** The rise that had brought it to its rate at a time of the clock; empty if it had fallen to that, or never moved. */
    public Chain rise(long time, Journal journal) {
        long zero = journal.zero();
        List<Load.RateStep> steps = load.steps();
        int last = -1;
        while (last + 1 < steps.size() && zero + steps.get(last + 1).at() <= time) {
            last++;
        }
        int first = last + 1;
        while (first > 0 && rises(first - 1)) {
            first--;
        }
        if (first > last) {
            return Chain.EMPTY;
        }
        Load.RateStep top = steps.get(last);
        long from = zero + steps.get(first).at();
        long until = zero + top.at() + top.ramp();
        boolean cutShort = last + 1 < steps.size() && zero + steps.get(last + 1).at() < until;
        boolean reached = until <= journal.now() && !cutShort;
        String change = "from " + Words.figure(rateBefore(first)) + (!reached ? " towards " : " to ")
                + Words.figure(top.perSecond()) + " " + unit + " a second";
        String when = from == until
                ? "At " + journal.time(from)
                : !reached
                        ? "From " + journal.time(from) + " on"
                        : "Between " + journal.time(from) + " and " + journal.time(until);
        return Chain.EMPTY.then(from, Chain.Topic.TRAFFIC, when + ", " + name + " rose " + change);
    }

    private boolean rises(int index) {
        Load.RateStep step = load.steps().get(index);
        return step.perSecond() > rateBefore(index) && step.at() + step.ramp() > 0;
    }

    private double rateBefore(int index) {
        return index == 0 ? 0 : load.steps().get(index - 1).perSecond();
    }
}
