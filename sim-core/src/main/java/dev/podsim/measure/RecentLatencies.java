package dev.podsim.measure;

import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/**
 * The latencies of one traffic since the last sample, in microseconds. A few are only listed: a histogram for each of
 * many quiet traffics would fill the processor's caches.
 */
final class RecentLatencies {
    private static final int DIGITS = 2;

    private final long[] few = new long[32];
    private int count;
    private @Nullable Histogram many;

    /** One histogram for all that have only a few. */
    static Histogram newScratch() {
        return new Histogram(DIGITS);
    }

    void record(long micros) {
        if (many == null && count < few.length) {
            few[count++] = micros;
            return;
        }
        if (many == null) {
            many = fill(new Histogram(DIGITS));
        }
        many.recordValue(micros);
    }

    /** Those that it has, in a histogram that the caller resets. It forgets them. */
    Histogram drain(Histogram scratch) {
        return many == null ? fill(scratch) : many;
    }

    private Histogram fill(Histogram histogram) {
        while (count > 0) {
            histogram.recordValue(few[--count]);
        }
        return histogram;
    }
}
