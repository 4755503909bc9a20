package dev.podsim.benchmarks;

import dev.podsim.Result;
import dev.podsim.Scenario;
import dev.podsim.builder.ContainerBuilder;
import dev.podsim.builder.DeploymentBuilder;
import dev.podsim.builder.NodesBuilder;
import dev.podsim.builder.ServiceBuilder;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Whole runs of a minute, in which each of many Services has its own pod, route and traffic. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 4, time = 2)
@Measurement(iterations = 4, time = 2)
public class ManyRoutesBenchmark extends Defaults {
    @Param({"100", "1000"})
    public int routes;

    @Param({"INGRESS_NGINX", "TRAEFIK", "ENVOY_GATEWAY", "ALB"})
    public Way way;

    private Scenario scenario;

    @Setup
    public void build() {
        Scenario.Builder builder = Scenario.named("routes")
                .duration(Duration.ofMinutes(1))
                .nodes(NodesBuilder.of("worker", routes / 20))
                .apply(way.installation());
        for (int i = 0; i < routes; i++) {
            String name = "web-" + i;
            builder.apply(
                            DeploymentBuilder.named(name)
                                    .container(ContainerBuilder.of("app", "bench/web:1")
                                            .port(8080)),
                            ServiceBuilder.named(name).port(80, 8080))
                    .apply(way.routeTo(name))
                    .traffic(way.traffic(name).perSecond(5));
        }
        scenario = builder.build();
    }

    @Benchmark
    public Result run() {
        return scenario.run();
    }
}
