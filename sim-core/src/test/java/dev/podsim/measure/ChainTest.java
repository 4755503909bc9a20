package dev.podsim.measure;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podsim.measure.Chain.Topic;
import org.junit.jupiter.api.Test;

class ChainTest {
    private static final Chain STEP = Chain.EMPTY.then(1, Topic.STEP, "step");

    @Test
    void chainsMergeByTimeAndShareTheirCommonFacts() {
        Chain merged = STEP.then(5, Topic.LOAD, "late").and(STEP.then(3, Topic.PROBE, "early"));

        assertThat(merged.sentences()).containsExactly("step.", "early.", "late.");
    }

    @Test
    void aLongChainKeepsItsTriggerAndItsEnd() {
        Chain chain = STEP;
        for (int round = 2; round <= 1000; round++) {
            chain = chain.then(round, Topic.PROBE, "round " + round);
        }

        assertThat(chain.sentences()).hasSize(10).startsWith("step.").endsWith("round 1000.");
        assertThat(chain.outline().sentences()).containsExactly("step.", "round 1000.");
    }

    @Test
    void aFewSamplesFindTheBulkOfAMillionFailures() {
        ChainSamples samples = new ChainSamples();
        Chain rise = Chain.EMPTY.then(2, Topic.TRAFFIC, "rise");
        int traced = 0;
        for (long count = 1; count <= 1_000_000; count++) {
            if (samples.wants(count)) {
                traced++;
                samples.add(count, "web", count < 200_000 ? STEP : rise, "failed");
            }
        }

        assertThat(traced).isLessThan(70);
        assertThat(samples.typical().chain().sentences()).containsExactly("rise.");
    }
}
