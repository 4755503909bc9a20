package dev.podsim.scenarios.experiment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class WorkersTest {
    private static final List<Integer> NUMBERS = IntStream.range(0, 500).boxed().toList();

    @Test
    void answersAndProgressComeInOrder() {
        List<Integer> heard = new ArrayList<>();

        assertThat(Workers.of(4).reportingTo((done, total) -> heard.add(done)).map(NUMBERS, n -> n + 1))
                .isEqualTo(heard.subList(1, 501))
                .startsWith(1, 2, 3)
                .isSorted();
    }

    @Test
    void theEarliestInputsFailureIsThrownThoughItHappensLast() {
        CompletableFuture<Boolean> secondFailed = new CompletableFuture<>();
        AtomicInteger begun = new AtomicInteger();

        assertThatThrownBy(() -> Workers.of(2).map(NUMBERS, n -> {
                    begun.incrementAndGet();
                    if (n == 0) {
                        secondFailed.join();
                    }
                    secondFailed.complete(true);
                    throw new AssertionError("task " + n);
                }))
                .hasMessage("task 0");
        assertThat(begun).hasValue(2);
    }
}
