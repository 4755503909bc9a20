package dev.podsim.junit;

import static dev.podsim.junit.PodsimAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectMethod;

import dev.podsim.Result;
import dev.podsim.Scenario;
import dev.podsim.document.BadInputException;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.testkit.engine.EngineExecutionResults;
import org.junit.platform.testkit.engine.EngineTestKit;
import org.opentest4j.AssertionFailedError;

class SimulationExtensionTest {
    @TempDir
    Path reports;

    /** Run only by the tests below. */
    static class Samples {
        @SimulationTest(seeds = 6)
        void passes(Scenario.Builder given, long seed) {
            assertThat(Shop.withReplicas(1, given).run().seed()).isEqualTo(seed);
        }

        @SimulationTest(seeds = 20)
        void failsFromThree(Scenario.Builder given, long seed) {
            Result result = Shop.deploying(given).run();
            if (seed >= 3) {
                assertThat(result).hasNoFailedRequests();
            }
        }

        @SimulationTest
        void compares(long seed) {
            Assertions.assertEquals(1, seed);
        }

        @SimulationTest
        void hasBadInput(Scenario.Builder given) {
            Shop.withReplicas(-1, given).run();
        }

        @SimulationTest
        void forgetsToRun(Scenario.Builder given) {
            Shop.deploying(given);
        }

        @SimulationTest
        void takesNoSeed() {}

        @SimulationTest(seeds = 0)
        void hasNoSeeds(long seed) {}
    }

    private EngineExecutionResults run(String name, Map<String, String> settings) {
        Method method = Stream.of(Samples.class.getDeclaredMethods())
                .filter(it -> it.getName().equals(name))
                .findFirst()
                .orElseThrow();
        return EngineTestKit.engine("junit-jupiter")
                .configurationParameter("podsim.reports", reports.toString())
                .configurationParameters(settings)
                .selectors(selectMethod(Samples.class, method))
                .execute();
    }

    static List<Throwable> failures(EngineExecutionResults results) {
        return results.allEvents()
                .failed()
                .map(event -> event.getRequiredPayload(TestExecutionResult.class)
                        .getThrowable()
                        .orElseThrow())
                .toList();
    }

    private Throwable failureOf(String name) {
        List<Throwable> failures = failures(run(name, Map.of()));
        assertThat(failures).hasSize(1);
        return failures.get(0);
    }

    private static List<String> started(EngineExecutionResults results) {
        return results.testEvents()
                .started()
                .map(event -> event.getTestDescriptor().getDisplayName())
                .toList();
    }

    @Test
    void eachSeedIsATest() {
        run("passes", Map.of())
                .testEvents()
                .assertStatistics(tests -> tests.started(6).succeeded(6));
        assertThat(started(run("passes", Map.of("podsim.seeds", "2")))).containsExactly("seed 1", "seed 2");
    }

    @Test
    void theFirstFailureNamesItsSeedAndItsReportAndEndsTheSearch() {
        EngineExecutionResults results = run("failsFromThree", Map.of());
        Path report = reports.resolve("dev.podsim.junit.SimulationExtensionTest_Samples.failsFromThree-seed-3.html");

        assertThat(started(results)).containsExactly("seed 1", "seed 2", "seed 3");
        Throwable failure = failures(results).get(0);
        assertThat(failure)
                .hasMessageContainingAll(
                        "requests failed",
                        "-Dpodsim.seed=3 -Dtest='SimulationExtensionTest$Samples#failsFromThree'",
                        report.toUri().toString());
        assertThat(failure.getStackTrace()[0].getMethodName()).isEqualTo("failsFromThree");
        assertThat(report).isNotEmptyFile();
    }

    @Test
    void aReplayRunsOneSeedAndFailsAlike() {
        EngineExecutionResults replay = run("failsFromThree", Map.of("podsim.seed", "3"));

        assertThat(started(replay)).containsExactly("seed 3");
        assertThat(failures(replay).get(0))
                .hasMessage(failureOf("failsFromThree").getMessage());
    }

    @Test
    void inParallelTheLowestFailingSeedFailsAlike() {
        Map<String, String> parallel = Map.of(
                "junit.jupiter.execution.parallel.enabled", "true",
                "junit.jupiter.execution.parallel.mode.default", "concurrent",
                "junit.jupiter.execution.parallel.config.strategy", "fixed",
                "junit.jupiter.execution.parallel.config.fixed.parallelism", "3");

        run("passes", parallel).testEvents().assertStatistics(tests -> tests.succeeded(6));
        assertThat(failures(run("failsFromThree", parallel)))
                .extracting(Throwable::getMessage)
                .contains(failureOf("failsFromThree").getMessage());
    }

    @Test
    void otherFailuresKeepTheirTypeAndTheirValues() {
        assertThat(failureOf("compares"))
                .hasMessageContaining("-Dpodsim.seed=2")
                .isInstanceOfSatisfying(
                        AssertionFailedError.class,
                        error -> assertThat(error.getActual().getValue()).isEqualTo(2L));
        Throwable badInput = failureOf("hasBadInput");
        assertThat(badInput).isInstanceOf(BadInputException.class);
        assertThat(badInput.getSuppressed()[0]).hasMessageContaining("-Dpodsim.seed=1");
    }

    @Test
    void aTestThatWouldProveNothingFails() {
        assertThat(failureOf("forgetsToRun")).hasMessageContaining("never ran its scenario");
        assertThat(failureOf("takesNoSeed")).hasMessageContaining("Give it a parameter");
        assertThat(failureOf("hasNoSeeds")).hasMessageContaining("at least 1 seed");
        assertThat(failures(run("passes", Map.of("podsim.seed", "x"))).get(0)).hasMessageContaining("whole number");
    }
}
