package dev.podsim.benchmarks;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;

/** Simulated requests per second of the {@link RequestModel} at 10 pods, on CloudSim Plus. */
public class CloudSimRequestBenchmark extends Defaults {
    private static final int REQUESTS = 4000;

    @Benchmark
    @OperationsPerInvocation(REQUESTS)
    public long cloudSimPlus() {
        CloudSimRequestModel model = new CloudSimRequestModel(10, REQUESTS);
        model.run();
        return model.timedOut;
    }
}
