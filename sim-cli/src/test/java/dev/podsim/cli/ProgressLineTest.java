package dev.podsim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podsim.scenarios.experiment.Workers;
import java.util.List;
import org.junit.jupiter.api.Test;

class ProgressLineTest {
    @Test
    void staysOnOneLineOfStandardErrorAndIsWiped() {
        Invocation shown = Invocation.capture("", streams -> {
            try (ProgressLine bar = new ProgressLine(streams)) {
                return Workers.of(2)
                        .reportingTo(bar)
                        .map(List.of(1, 2, 3), n -> n)
                        .size();
            }
        });

        assertThat(shown.status()).isEqualTo(3);
        assertThat(shown.out()).isEmpty();
        assertThat(shown.err()).doesNotContain("\n").endsWith("    \r");
    }
}
