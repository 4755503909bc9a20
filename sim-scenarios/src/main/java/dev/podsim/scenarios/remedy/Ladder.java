package dev.podsim.scenarios.remedy;

import java.util.List;

/** The changes of one kind against one suspect, smallest first. It is never empty. */
public record Ladder(List<ProposedChange> rungs, boolean lastResort) {}
