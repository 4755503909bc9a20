package dev.podsim.controller.podautoscaler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podsim.controller.podautoscaler.ReplicaCalculator.Proposal;
import dev.podsim.controller.podautoscaler.ReplicaCalculator.Sample;
import dev.podsim.controller.podautoscaler.ReplicaCalculator.Standing;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReplicaCalculatorTest {
    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            77% is within the tolerance of 70%           | 4 | 70  | 779 779 779 779         | 4
            78% is not                                   | 4 | 70  | 780 780 780 780         | 5
            63% is within it                             | 9 | 70  | 630 630 630             | 9
            62% is not, and counts the pods that exist   | 9 | 70  | 629 629 629             | 3
            unready pods are idle on the way up          | 4 | 50  | 1500 1500 unready unready | 6
            idle pods do not turn it downwards           | 4 | 50  | 700 unready unready unready | 4
            unready pods stay out on the way down        | 4 | 50  | 200 200 unready unready | 1
            missing pods are idle on the way up          | 3 | 50  | 1500 1500 missing       | 6
            missing pods use their request on the way down | 4 | 50 | 100 100 100 missing    | 3
            or the target, if that is more               | 4 | 200 | 600 600 missing missing | 3
            busy pods do not turn it upwards             | 2 | 50  | 400 missing             | 2
            a ratio above 1 removes no replicas          | 9 | 50  | 1500 missing            | 9
            a ratio below 1 adds none                    | 2 | 50  | 200 200 200 200 missing | 2
            """)
    void utilization(String rule, int current, int target, String pods, int expected) {
        assertThat(ReplicaCalculator.forUtilization(current, pods(pods), target).replicas())
                .as(rule)
                .isEqualTo(expected);
    }

    @Test
    void reportsOnlyWhatWasMeasured() {
        assertThat(ReplicaCalculator.forUtilization(3, pods("1500 1009 unready"), 50))
                .isEqualTo(new Proposal(5, 1254, 125));
    }

    @Test
    void missingPodsUseAnAverageTargetOnTheWayDown() {
        assertThat(ReplicaCalculator.forAverage(4, pods("10 10 missing missing"), 100))
                .isEqualTo(new Proposal(3, 10, 0));
    }

    @Test
    void aValueScalesTheReadyPods() {
        assertThat(ReplicaCalculator.forTotal(5, 3, 250, 100).replicas()).isEqualTo(8);
        assertThat(ReplicaCalculator.forTotal(5, 3, 105, 100).replicas()).isEqualTo(5);
    }

    @Test
    void anAverageValueSharesTheTotal() {
        assertThat(ReplicaCalculator.forSharedTotal(4, 1001, 100)).isEqualTo(new Proposal(11, 251, 0));
        assertThat(ReplicaCalculator.forSharedTotal(4, 430, 100).replicas()).isEqualTo(4);
        assertThat(ReplicaCalculator.forSharedTotal(0, 150, 100).replicas()).isEqualTo(2);
    }

    /** Each requests 1000. */
    private static List<Sample> pods(String text) {
        return Stream.of(text.split(" "))
                .map(pod -> switch (pod) {
                    case "unready" -> new Sample(Standing.UNREADY, 9000, 1000);
                    case "missing" -> new Sample(Standing.MISSING, 0, 1000);
                    default -> new Sample(Standing.READY, Long.parseLong(pod), 1000);
                })
                .toList();
    }
}
