package dev.podsim.benchmarks;

import dev.podsim.Simulation;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Simulated requests per second of the {@link RequestModel}, in its steady state. */
@State(Scope.Thread)
public class RequestBenchmark extends Defaults {
    /** A limit under which the model's pods are throttled in about half their periods. */
    static final String THROTTLING_LIMIT = "800m";

    private static final int REQUESTS = 100_000;

    @Param({"10", "1000"})
    public int pods;

    /** The whole of podsim, through its Java API. */
    @State(Scope.Thread)
    public static class Podsim {
        @Param({"none", THROTTLING_LIMIT})
        public String cpuLimit;

        Simulation simulation;

        @Setup
        public void start(RequestBenchmark size) {
            simulation = RequestModel.scenario(
                            size.pods,
                            container -> cpuLimit.equals("none") ? container : container.limit("cpu", cpuLimit))
                    .build()
                    .start();
        }
    }

    /** Only the model, on SSJ. */
    @State(Scope.Thread)
    public static class Ssj {
        @Param({"true", "false"})
        public boolean timeoutEvents;

        SsjRequestModel model;

        @Setup
        public void start(RequestBenchmark size) {
            model = new SsjRequestModel(size.pods, timeoutEvents);
        }
    }

    @Benchmark
    @OperationsPerInvocation(REQUESTS)
    public long podsim(Podsim state) {
        state.simulation.runFor(RequestModel.timeFor(REQUESTS, pods));
        return state.simulation.events();
    }

    @Benchmark
    @OperationsPerInvocation(REQUESTS)
    public long ssj(Ssj state) {
        state.model.runFor(RequestModel.timeFor(REQUESTS, pods));
        return state.model.timedOut;
    }
}
