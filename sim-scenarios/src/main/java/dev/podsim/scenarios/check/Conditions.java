package dev.podsim.scenarios.check;

import dev.podsim.engine.Durations;
import java.util.List;
import java.util.stream.Collectors;

/** What is assumed of an app and a cluster that nobody described. All but the last differ from the usual in one way. */
enum Conditions {
    USUAL("the usual assumptions"),
    SLOW_START("a 30 s start"),
    LONG_REQUESTS("300 ms requests"),
    KEEP_ALIVE("keep-alive connections"),
    SLOW_ROUTING("3 s of propagation"),
    SLOW_CLOUD("the load balancer at its slowest"),
    ALL_SLOW("a slow start, long requests and slow propagation together");

    static final int RATE = 200;
    static final long QUICK_START = 2 * Durations.SECOND;
    static final long LONGEST_START = 30 * Durations.SECOND;
    static final long SHORT_REQUEST = 20 * Durations.MILLISECOND;
    static final long LONG_REQUEST = 300 * Durations.MILLISECOND;
    static final long LONGEST_PROPAGATION = 3 * Durations.SECOND;
    static final long TIMEOUT = 2 * Durations.SECOND;

    private final String words;

    Conditions(String words) {
        this.words = words;
    }

    long startup() {
        return this == SLOW_START || this == ALL_SLOW ? LONGEST_START : QUICK_START;
    }

    long request() {
        return this == LONG_REQUESTS || this == ALL_SLOW ? LONG_REQUEST : SHORT_REQUEST;
    }

    boolean routesSlowly() {
        return this == SLOW_ROUTING || this == ALL_SLOW;
    }

    /** {@code always}, or {@code with a 30 s start, or 3 s of propagation}. */
    static String describe(List<Conditions> failing, int tried) {
        if (failing.size() == tried && failing.contains(USUAL)) {
            return "always";
        }
        return failing.stream()
                .filter(each -> each != ALL_SLOW || failing.size() == 1)
                .map(Conditions::toString)
                .collect(Collectors.joining(", or ", "with ", ""));
    }

    @Override
    public String toString() {
        return words;
    }
}
