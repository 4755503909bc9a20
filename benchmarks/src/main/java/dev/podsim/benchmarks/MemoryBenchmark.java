package dev.podsim.benchmarks;

import dev.podsim.engine.RandomStream;
import dev.podsim.engine.Seed;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import org.apache.commons.lang3.ArrayUtils;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** What bounds a {@link LargeCluster}: the time of one cache miss for each of its pods. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
public class MemoryBenchmark extends Defaults {
    private static final int READS = 150_000;

    /** 256 MiB, in which each number is the place of the next. */
    private final int[] next = new int[1 << 26];

    private int place;

    /** Sattolo's shuffle makes one circle through all places. */
    @Setup
    public void link() {
        RandomStream random = new Seed(1).stream("memory");
        Arrays.setAll(next, index -> index);
        for (int i = next.length - 1; i > 0; i--) {
            ArrayUtils.swap(next, i, random.nextInt(i));
        }
    }

    @Benchmark
    public int chase() {
        for (int i = 0; i < READS; i++) {
            place = next[place];
        }
        return place;
    }
}
