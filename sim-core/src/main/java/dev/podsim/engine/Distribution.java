package dev.podsim.engine;

import java.time.Duration;

/** A delay or a cost in nanoseconds, fixed or drawn. Its {@code toString} is the text that {@link #parse} reads. */
public sealed interface Distribution {
    /** No time at all. */
    Distribution ZERO = new Constant(0);

    /** Draws a time, in nanoseconds. */
    long sample(RandomStream random);

    /** The mean, in nanoseconds. */
    double mean();

    /** Always the same. */
    static Distribution constant(Duration value) {
        return new Constant(value.toNanos());
    }

    /** Any time between two, all equally likely. */
    static Distribution uniform(Duration low, Duration high) {
        return new Uniform(low.toNanos(), high.toNanos());
    }

    /** Without memory, as the gaps between random arrivals are. */
    static Distribution exponential(Duration mean) {
        return new Exponential(mean.toNanos());
    }

    /** With a long tail, as most latencies have. */
    static Distribution lognormal(Duration median, Duration p99) {
        return LogNormal.of(median.toNanos(), p99.toNanos());
    }

    /**
     * Reads {@code 5ms}, {@code uniform(1s 3s)}, {@code exponential(5ms)} or {@code lognormal(median=5ms p99=40ms)}.
     *
     * @throws IllegalArgumentException with a message for the user
     */
    static Distribution parse(String text) {
        return DistributionSyntax.parse(text);
    }

    /** Always the same. */
    record Constant(long nanos) implements Distribution {
        @Override
        public long sample(RandomStream random) {
            return nanos;
        }

        @Override
        public double mean() {
            return (double) nanos;
        }

        @Override
        public String toString() {
            return Durations.format(nanos);
        }
    }

    /** Evenly spread between two bounds. */
    record Uniform(long low, long high) implements Distribution {
        public Uniform {
            if (low > high) {
                throw new IllegalArgumentException("uniform takes the lower bound first, as in uniform(1s 3s)");
            }
        }

        @Override
        public long sample(RandomStream random) {
            return random.between(low, high);
        }

        @Override
        public double mean() {
            return (low + high) / 2.0;
        }

        @Override
        public String toString() {
            return "uniform(" + Durations.format(low) + " " + Durations.format(high) + ")";
        }
    }

    /** Without memory. */
    record Exponential(long meanNanos) implements Distribution {
        @Override
        public long sample(RandomStream random) {
            return Math.min(Durations.LONGEST, (long) (random.nextExponential() * meanNanos));
        }

        @Override
        public double mean() {
            return (double) meanNanos;
        }

        @Override
        public String toString() {
            return "exponential(" + Durations.format(meanNanos) + ")";
        }
    }

    /** Long-tailed, as most latencies are. {@code sigma} is the deviation of its logarithm. */
    record LogNormal(long median, double sigma) implements Distribution {
        private static final double NORMAL_P99 = 2.3263478740408408;

        static LogNormal of(long median, long p99) {
            if (median <= 0 || p99 < median) {
                throw new IllegalArgumentException("lognormal needs a median above 0, and a p99 of at least that");
            }
            return new LogNormal(median, StrictMath.log((double) p99 / median) / NORMAL_P99);
        }

        @Override
        public long sample(RandomStream random) {
            return Math.min(Durations.LONGEST, (long) at(random.nextGaussian()));
        }

        @Override
        public double mean() {
            return at(sigma / 2);
        }

        private double at(double deviations) {
            return median * StrictMath.exp(sigma * deviations);
        }

        @Override
        public String toString() {
            return "lognormal(median=" + Durations.format(median) + " p99="
                    + Durations.format(Math.round(at(NORMAL_P99))) + ")";
        }
    }
}
