package dev.podsim.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.podsim.Result;
import dev.podsim.Scenario;
import dev.podsim.Simulation;
import dev.podsim.builder.RouteBuilder;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ProxyAllocationTest {
    private static final int REQUESTS = 200_000;

    @ParameterizedTest
    @EnumSource
    void aRequestAllocatesNothing(Way way) {
        assertAllocatesNothing(way.requestModel(ProxyBenchmark.PODS));
    }

    @Test
    void norDoesOneToAJvmWithRoutes() {
        assertAllocatesNothing(Way.PLAIN
                .requestModel(ProxyBenchmark.PODS)
                .app(
                        "bench/web:*",
                        app -> app.preset("spring-boot")
                                .routes(RouteBuilder.path("/report").share(0.1))));
    }

    private static void assertAllocatesNothing(Scenario.Builder scenario) {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        Duration time = RequestModel.timeFor(REQUESTS, ProxyBenchmark.PODS);
        Simulation simulation = scenario.duration(time.multipliedBy(2)).start();
        simulation.runFor(time);

        long before = threads.getCurrentThreadAllocatedBytes();
        simulation.runFor(time);
        long allocated = threads.getCurrentThreadAllocatedBytes() - before;

        // The smallest object has 16 bytes. What is left is the sample of failures, and pools that grow.
        assertThat((double) allocated / REQUESTS).isLessThan(2);
        Result result = simulation.finish();
        assertThat(result.requests().succeeded()).isGreaterThan(19L * REQUESTS / 10);
        assertThat(result.notModelled()).noneMatch(gap -> gap.effect().contains("is not modelled"));
    }
}
