package dev.podsim.spec;

import dev.podsim.engine.Distribution;
import dev.podsim.engine.Durations;
import dev.podsim.engine.RandomStream;

/**
 * The pause before a retry. It begins at {@code first}, and each later one is {@code multiplier} times as long, up to
 * {@code max}.
 *
 * @param jitter the largest share of a pause that is taken off at random; 1 is "full jitter"
 */
public record Backoff(Distribution first, double multiplier, long max, double jitter) {
    /** A proxy's next try begins before anything else happens. */
    public static final Backoff NONE = new Backoff(Distribution.ZERO, 1, 0, 0);

    public static Backoff fixed(Distribution pause) {
        return new Backoff(pause, 1, Durations.NEVER, 0);
    }

    public boolean isNone() {
        return max == 0;
    }

    /** The pause after so many attempts. */
    public long after(int attempts, RandomStream random) {
        double pause = (double) first.sample(random);
        for (int i = 1; i < attempts && multiplier > 1 && pause < (double) max; i++) {
            pause *= multiplier;
        }
        pause = Math.min(pause, (double) max);
        return (long) (jitter == 0 ? pause : pause * (1 - jitter * random.nextDouble()));
    }
}
