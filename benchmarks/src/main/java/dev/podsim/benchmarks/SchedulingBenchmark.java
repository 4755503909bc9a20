package dev.podsim.benchmarks;

import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** The time to schedule one pod, with all the default plugins. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Measurement(iterations = 3, time = 1)
public class SchedulingBenchmark extends Defaults {
    static final int PODS = 3000;

    @Param({"100", "1000", "5000"})
    public int nodes;

    @Param
    public PendingPods.Rules rules;

    private PendingPods pending;

    @Setup(Level.Invocation)
    public void create() {
        pending = new PendingPods(nodes, PODS, rules);
    }

    @Benchmark
    @OperationsPerInvocation(PODS)
    public void schedule() {
        pending.place();
    }
}
