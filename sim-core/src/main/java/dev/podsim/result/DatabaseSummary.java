package dev.podsim.result;

/** One database, from t=0 on. */
public record DatabaseSummary(int peakConnections, long refusedConnections) {}
