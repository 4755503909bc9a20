package dev.podsim.kubelet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podsim.api.core.Hook;
import dev.podsim.engine.Distribution;
import dev.podsim.engine.Durations;
import dev.podsim.engine.Seed;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HooksTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '#',
            value = {
                "sleep 5 # 5s",
                "/bin/sleep 1.5 # 1.5s",
                "sh -c sleep 10; nginx -s quit # 10s",
                "sh -c touch /tmp/x && sleep 1m && sleep 2s # 1m2s",
                "sleep 999999h # 18250d",
                "sleep infinity # 18250d",
                "sleep 1d # 1d",
                "/app/drain --no-sleep 9 # 7s"
            })
    void aSleepInTheCommandIsReadAndAnythingElseTakesTheAppsFigure(String command, String expected) {
        long duration =
                Hooks.duration(new Hook.Exec(List.of(command)), Distribution.parse("7s"), new Seed(1).stream("hook"));

        assertThat(Durations.format(duration)).isEqualTo(expected);
    }
}
