package dev.podsim.benchmarks;

import dev.podsim.Result;
import dev.podsim.Scenario;
import dev.podsim.Steps;
import dev.podsim.api.core.Probe;
import dev.podsim.builder.ContainerBuilder;
import dev.podsim.builder.DeploymentBuilder;
import dev.podsim.builder.ServiceBuilder;
import dev.podsim.builder.TrafficBuilder;
import dev.podsim.spec.App;
import dev.podsim.spec.Measure;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Whole runs, settling included: a rolling update under 50 requests a second, on a new seed each time. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 8, time = 1)
public class RolloutBenchmark extends Defaults {
    @Param({"10", "100", "1000", "10000"})
    public int replicas;

    private Scenario scenario;
    private long seed;

    @Setup
    public void build() {
        ContainerBuilder container = ContainerBuilder.of("app", "bench/web:1")
                .port(8080)
                .request("cpu", "100m")
                .probe(Probe.Type.Readiness, "/ready", 8080, 5);
        scenario = Scenario.named("rollout")
                // The ReplicaSet controller creates and deletes 20 pods a second.
                .duration(Duration.ofSeconds(40 + replicas / 8))
                .apply(
                        DeploymentBuilder.named("web").replicas(replicas).container(container),
                        ServiceBuilder.named("web").port(80, 8080))
                .app(
                        "bench/web:*",
                        app -> app.startup(Duration.ofSeconds(3))
                                .waits(Duration.ofMillis(300))
                                .onSigterm(App.OnSigterm.DRAIN))
                .traffic(TrafficBuilder.toService("web").perSecond(50).timeout(Duration.ofSeconds(2)))
                .at(Duration.ofSeconds(2), Steps.setImage("deployment/web", "app", "bench/web:2"))
                .expect(expect -> expect.atMost(Measure.restarts, 0))
                .build();
    }

    @Benchmark
    public Result rollout() {
        Result result = scenario.withSeed(++seed).run();
        if (!result.passed()) {
            throw new IllegalStateException("the rollout did not finish: " + result.expectations());
        }
        return result;
    }
}
