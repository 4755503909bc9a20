package dev.podsim.result;

/** One queue's unfinished messages: at the end, and at most from t=0 on. */
public record QueueSummary(int lag, int peakLag) {}
