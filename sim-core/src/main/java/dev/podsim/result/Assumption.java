package dev.podsim.result;

import java.io.Serializable;

/** Something that the input did not say, and what the run took it to be. */
public record Assumption(String object, String assumption) implements Serializable {}
