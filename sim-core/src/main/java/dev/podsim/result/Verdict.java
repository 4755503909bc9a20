package dev.podsim.result;

import java.io.Serializable;

/** Whether one expectation held: {@code errorRate <= 0.1%} was {@code 1.52%}. */
public record Verdict(String expect, String actual, boolean held) implements Serializable {}
