package dev.podsim.workload;

import static dev.podsim.engine.Durations.SECOND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.podsim.engine.Seed;
import dev.podsim.spec.Traffic;
import java.util.List;
import org.junit.jupiter.api.Test;

class ArrivalsTest {
    private static long count(Traffic.Arrivals kind, long from, long to, Traffic.RateStep... steps) {
        Arrivals arrivals = new Arrivals(List.of(steps), kind, new Seed(1).stream("arrivals"));
        long count = 0;
        for (long time = arrivals.next(); time < to * SECOND; time = arrivals.next()) {
            count += time >= from * SECOND ? 1 : 0;
        }
        return count;
    }

    private static Traffic.RateStep step(long at, double rate, long ramp) {
        return new Traffic.RateStep(at * SECOND, rate, ramp * SECOND);
    }

    @Test
    void evenArrivalsDoNotDrift() {
        assertThat(count(Traffic.Arrivals.UNIFORM, 0, 1000, step(0, 3000.0 / 7, 0)))
                .isBetween(428_571L, 428_572L);
    }

    @Test
    void aRampGivesTheAreaUnderIt() {
        Traffic.RateStep[] steps = {step(10, 100, 20), step(60, 0, 10)};

        assertThat(count(Traffic.Arrivals.UNIFORM, 0, 10, steps)).isZero();
        assertThat(count(Traffic.Arrivals.UNIFORM, 10, 20, steps)).isCloseTo(250, within(1L));
        assertThat(count(Traffic.Arrivals.UNIFORM, 0, 1000, steps)).isCloseTo(1000 + 3000 + 500, within(1L));
        assertThat(count(Traffic.Arrivals.POISSON, 0, 1000, steps)).isCloseTo(4500, withinPercentage(5));
    }

    @Test
    void aStepCutsARampShortAndStartsFromWhereItWas() {
        assertThat(count(Traffic.Arrivals.UNIFORM, 0, 100, step(0, 100, 100), step(10, 0, 10)))
                .isCloseTo(50 + 50, within(1L));
    }
}
