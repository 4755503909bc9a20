package dev.podsim.scenarios.remedy;

import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The values that a remedy tries for one setting, nearest to the present one first. */
final class Amounts {
    private Amounts() {}

    static Stream<Long> above(long present, long... candidates) {
        return LongStream.of(candidates)
                .filter(each -> each > present)
                .distinct()
                .boxed();
    }

    static Stream<Long> below(long present, long... candidates) {
        return LongStream.of(candidates)
                .filter(each -> each > 0 && each < present)
                .distinct()
                .boxed();
    }

    /** Multiples of the present value, rounded up, which differ from it. */
    static Stream<Long> times(long present, double... factors) {
        return DoubleStream.of(factors)
                .mapToLong(factor -> (long) Math.ceil(present * factor))
                .filter(each -> each != present)
                .distinct()
                .boxed();
    }
}
