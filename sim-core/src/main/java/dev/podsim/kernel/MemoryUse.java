package dev.podsim.kernel;

/**
 * What a process keeps in memory. All are bytes, and none is negative.
 *
 * @param base held from the start
 * @param perRequest held for each request in the process
 * @param leakPerSecond growth without end
 * @param heapMax where the heap stops growing
 * @param heapGrowthPerSecond growth of the heap, from 0
 */
public record MemoryUse(long base, long perRequest, double leakPerSecond, long heapMax, double heapGrowthPerSecond) {}
