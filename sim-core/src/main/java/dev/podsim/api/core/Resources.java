package dev.podsim.api.core;

import dev.podsim.api.meta.Quantity;
import dev.podsim.document.Field;

/** Requests or limits of CPU and memory. One that was not given is 0, which the {@code has} flags tell from a given 0. */
public record Resources(long cpuMillis, long memoryBytes, boolean hasCpu, boolean hasMemory) {
    public static final Resources NONE = new Resources(0, 0, false, false);

    /** With both amounts set, even where one is 0. */
    public static Resources of(long cpuMillis, long memoryBytes) {
        return new Resources(cpuMillis, memoryBytes, true, true);
    }

    /** Reads a map of requests or of limits. */
    public static Resources decode(Field list) {
        list.entries().forEach(Quantity::decode);
        Field cpu = list.get("cpu");
        Field memory = list.get("memory");
        return new Resources(
                Quantity.decode(cpu).millis(), Quantity.decode(memory).units(), cpu.isPresent(), memory.isPresent());
    }

    public Resources plus(Resources other) {
        return new Resources(
                cpuMillis + other.cpuMillis,
                memoryBytes + other.memoryBytes,
                hasCpu || other.hasCpu,
                hasMemory || other.hasMemory);
    }

    /** The larger of each resource. */
    public Resources max(Resources other) {
        return new Resources(
                Math.max(cpuMillis, other.cpuMillis),
                Math.max(memoryBytes, other.memoryBytes),
                hasCpu || other.hasCpu,
                hasMemory || other.hasMemory);
    }

    /** Each resource that is given here, else the other's. */
    public Resources or(Resources other) {
        return new Resources(
                (hasCpu ? this : other).cpuMillis,
                (hasMemory ? this : other).memoryBytes,
                hasCpu || other.hasCpu,
                hasMemory || other.hasMemory);
    }

    boolean isZero() {
        return cpuMillis == 0 && memoryBytes == 0;
    }
}
