package dev.podsim.benchmarks;

import dev.podsim.Simulation;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Simulated requests per second of the {@link RequestModel}, through each kind of proxy. */
@State(Scope.Thread)
public class ProxyBenchmark extends Defaults {
    static final int PODS = 10;

    private static final int REQUESTS = 100_000;

    @Param
    public Way way;

    private Simulation simulation;

    @Setup
    public void start() {
        simulation = way.requestModel(PODS).start();
    }

    @Benchmark
    @OperationsPerInvocation(REQUESTS)
    public long requests() {
        simulation.runFor(RequestModel.timeFor(REQUESTS, PODS));
        return simulation.events();
    }
}
