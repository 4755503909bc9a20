package dev.podsim.benchmarks;

import dev.podsim.Scenario;
import dev.podsim.api.Manifest;
import dev.podsim.api.core.Pod;
import dev.podsim.apiserver.DeleteOptions;
import dev.podsim.builder.NodesBuilder;
import dev.podsim.scenarios.Manifests;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** A pod's whole life on its node: admission, start, probes, readiness, deletion, SIGTERM and removal. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Measurement(iterations = 3, time = 1)
public class KubeletBenchmark extends Defaults {
    private static final String POD = """
            apiVersion: v1
            kind: Pod
            metadata: {name: web}
            spec:
              nodeName: worker-1
              containers:
                - name: app
                  image: bench/web:1
                  readinessProbe: {httpGet: {port: 8080}, periodSeconds: 5}
                  livenessProbe: {httpGet: {port: 8080}}
            """;

    LiveCluster cluster;
    private final Pod pod =
            Pod.KIND.cast(Manifest.of(Manifests.parse(POD).get(0)).object());

    @Setup(Level.Iteration)
    public void start() {
        cluster = new LiveCluster(Scenario.named("kubelet")
                .nodes(NodesBuilder.of("worker", 1))
                .app("bench/web:*", app -> app.startup(Duration.ofSeconds(3))));
    }

    /** Returns the pod as it was just before its deletion. */
    @Benchmark
    public Pod lifecycle() {
        cluster.client().create(pod);
        cluster.simulation.runFor(Duration.ofSeconds(12));
        Pod running = Objects.requireNonNull(cluster.store(Pod.KIND).get(pod.key()));
        cluster.client().delete(running, DeleteOptions.DEFAULT);
        cluster.simulation.runFor(Duration.ofSeconds(3));
        return running;
    }
}
