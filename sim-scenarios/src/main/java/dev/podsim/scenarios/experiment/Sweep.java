package dev.podsim.scenarios.experiment;

import java.util.List;

/**
 * Every combination of some values.
 *
 * @param outcomes in the order of nested loops, with the first axis outermost
 */
public record Sweep(List<Axis> axes, List<Outcome> outcomes) implements Study {}
