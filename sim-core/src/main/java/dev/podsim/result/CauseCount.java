package dev.podsim.result;

import java.util.List;

/**
 * The failures that had one cause.
 *
 * @param examples the first few, each with its time and the pod's state; never empty
 */
public record CauseCount(Cause cause, long failed, List<String> examples) {}
