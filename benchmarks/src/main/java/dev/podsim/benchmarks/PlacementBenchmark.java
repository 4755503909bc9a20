package dev.podsim.benchmarks;

import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** The time to place the same pods on the same nodes, in podsim and in CloudSim Plus. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 2, time = 2)
@Measurement(iterations = 2, time = 1)
public class PlacementBenchmark extends Defaults {
    /** Who places them. */
    public enum Simulator {
        PODSIM,
        CLOUDSIM_PLUS
    }

    @Param
    public Simulator simulator;

    @Param("5000")
    public int nodes;

    /** The full 150,000 take CloudSim Plus minutes. */
    @Param("10000")
    public int pods;

    private Runnable placement;

    @Setup(Level.Invocation)
    public void create() {
        placement = switch (simulator) {
            case PODSIM -> new PendingPods(nodes, pods, PendingPods.Rules.NONE)::place;
            case CLOUDSIM_PLUS -> new CloudSimPlacement(nodes, pods)::place;
        };
    }

    @Benchmark
    public void place() {
        placement.run();
    }
}
