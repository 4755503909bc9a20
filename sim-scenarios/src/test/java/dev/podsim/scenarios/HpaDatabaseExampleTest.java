package dev.podsim.scenarios;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podsim.Result;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HpaDatabaseExampleTest {
    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10})
    void theAutoscalerMakesItWorseAndCapsCureIt(long seed) {
        Result fixed = run("fixed", seed);
        Result autoscaled = run("autoscaled", seed);
        Result capped = run("capped", seed);

        assertThat(autoscaled.requests().failed())
                .isGreaterThan(10 * fixed.requests().failed());
        assertThat(p99(autoscaled)).isGreaterThan(p99(fixed));
        assertThat(fixed.requests().failed()).isPositive();
        assertThat(capped.requests().errorRate()).isLessThan(0.001);
        assertThat(p99(capped)).isLessThan(p99(fixed));
    }

    private static Duration p99(Result result) {
        return result.requests().latency().p99();
    }

    private static Result run(String name, long seed) {
        Result result = ScenarioFiles.load(Path.of("..", "examples", "hpa-database", name + ".yaml"))
                .withSeed(seed)
                .run();
        assertThat(result.assumed()).isEmpty();
        assertThat(result.notModelled()).isEmpty();
        return result;
    }
}
