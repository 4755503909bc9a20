package dev.podsim.benchmarks;

import dev.podsim.Scenario;
import dev.podsim.api.core.Pod;
import dev.podsim.builder.ContainerBuilder;
import dev.podsim.builder.DeploymentBuilder;
import dev.podsim.builder.NodesBuilder;
import dev.podsim.builder.ServiceBuilder;
import dev.podsim.document.Mapping;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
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

/** One pod leaves a Service or joins it, and the news goes through the EndpointSlices to every node's kube-proxy. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Measurement(iterations = 3, time = 1)
public class EndpointBenchmark extends Defaults {
    @Param({"10", "1000"})
    public int endpoints;

    /** Each has a pod that calls the Service. */
    @Param({"10", "1000"})
    public int nodes;

    LiveCluster cluster;
    private Pod pod;

    @Setup
    public void settle() {
        Mapping callers = DeploymentBuilder.named("caller")
                .container(ContainerBuilder.of("app", "bench/caller:1"))
                .set("kind", "DaemonSet")
                .toDocument();
        cluster = new LiveCluster(Scenario.named("endpoints")
                .nodes(NodesBuilder.of("worker", nodes))
                .apply(List.of(callers))
                .apply(
                        DeploymentBuilder.named("web")
                                .replicas(endpoints)
                                .container(ContainerBuilder.of("app", "bench/web:1")
                                        .port(8080))
                                .set("spec.template.metadata.labels.serving", "true"),
                        ServiceBuilder.named("web").port(80, 8080).set("spec.selector.serving", "true"))
                .app("bench/caller:*", app -> app.set("calls", List.of(Map.of("service", "web")))));
        pod = cluster.simulation.cluster().pods("app=web").get(0);
    }

    @Benchmark
    public void change() {
        Map<String, String> labels = new TreeMap<>(pod.labels());
        labels.put("serving", String.valueOf("false".equals(labels.get("serving"))));
        pod = cluster.client().update(pod.withMetadata(pod.metadata().withLabels(labels)));
        cluster.simulation.runFor(Duration.ofSeconds(2));
    }
}
