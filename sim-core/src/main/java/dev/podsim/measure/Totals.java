package dev.podsim.measure;

/** Counters that only grow, as they stood at one moment. */
public record Totals(long restarts, long oomKills, long evictions, long cpuNanos, long periods, long throttledPeriods) {
    public static final Totals ZERO = new Totals(0, 0, 0, 0, 0, 0);

    public Totals plus(Totals other) {
        return plus(other, 1);
    }

    public Totals minus(Totals other) {
        return plus(other, -1);
    }

    /** The share of its periods that were throttled. */
    public double throttled() {
        return periods == 0 ? 0 : (double) throttledPeriods / periods;
    }

    private Totals plus(Totals other, int sign) {
        return new Totals(
                restarts + sign * other.restarts,
                oomKills + sign * other.oomKills,
                evictions + sign * other.evictions,
                cpuNanos + sign * other.cpuNanos,
                periods + sign * other.periods,
                throttledPeriods + sign * other.throttledPeriods);
    }
}
