package dev.podsim.result;

import java.util.List;

/**
 * How a controller of the user's fared, from the cluster's start on.
 *
 * @param passes how often its reconciler was called
 * @param writes its writes that changed something
 * @param errors the passes that ended in a refusal, and were retried
 * @param lastError the object and the message of the last of those; or empty
 * @param failing the objects whose latest pass ended in a refusal, each with the message
 * @param hotLoops the objects that it reconciled over and over without coming to rest
 */
public record ControllerSummary(
        long passes, long writes, long errors, String lastError, List<String> failing, List<String> hotLoops) {}
