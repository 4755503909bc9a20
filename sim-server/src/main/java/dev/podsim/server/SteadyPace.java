package dev.podsim.server;

import java.time.Duration;

/** Simulated time as a multiple of the wall time. */
record SteadyPace(double factor) implements Pace {
    /** The clock moves in ticks, or the simulation would never be done catching up with it. */
    private static final long TICK_NANOS = 1_000_000;

    SteadyPace {
        if (!(factor > 0) || Double.isInfinite(factor)) {
            throw new IllegalArgumentException("the speed must be a number above 0, such as 1 or 60");
        }
    }

    @Override
    public Duration limit(Moment moment) {
        long served = moment.served().toNanos();
        return Duration.ofNanos((long) (factor * (served - served % TICK_NANOS)));
    }

    @Override
    public Duration pause(Moment moment) {
        return Duration.ofNanos((long) (moment.nextEvent().toNanos() / factor)).minus(moment.served());
    }
}
