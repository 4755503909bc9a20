package dev.podsim.result;

/** What a report shows beyond the result: each pod's life, and the cluster at any moment. */
public record History() {}
