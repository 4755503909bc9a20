package dev.podsim.scenarios.check;

import dev.podsim.Scenario;
import dev.podsim.document.Mapping;
import dev.podsim.document.Source;

/**
 * A fault that an ordinary app would hit, and that a change to a manifest cures.
 *
 * @param title the fault in a few words, the same for all workloads that have it
 * @param cause that of most of its failed requests, or {@code drain-blocked} or {@code rollout-stalled}
 * @param failed the requests that this fault cost, under the first assumption that {@code when} names
 * @param when {@code always}, or the assumptions under which it shows
 * @param summary what was measured, in a sentence or two
 * @param followsFixes whether it shows only once the workload's earlier findings are fixed
 * @param scenario the drill that showed it, to run or to write out
 */
public record Finding(
        String workload,
        String drill,
        String title,
        String cause,
        long failed,
        String when,
        Source source,
        String summary,
        boolean followsFixes,
        boolean accepted,
        Scenario scenario,
        Fix fix) {

    /**
     * A change that was proved by running the drill again.
     *
     * @param object what it changes, as {@code namespace/Kind/name}
     * @param patch a strategic merge patch, or the whole manifest if it {@code creates} the object
     * @param failed the requests that the fault still cost
     * @param scenario the same drill with the change
     */
    public record Fix(String object, Mapping patch, boolean creates, String advice, long failed, Scenario scenario) {}
}
