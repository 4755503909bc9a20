package dev.podsim.scenarios.check;

import dev.podsim.Scenario;
import dev.podsim.document.Mapping;
import dev.podsim.document.Source;
import dev.podsim.result.Assumption;
import dev.podsim.result.Omission;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link Check} found.
 *
 * @param workloads as {@code namespace/Kind/name}, in the manifests' order
 * @param findings most failed requests first
 * @param accepted the findings that an annotation on their workload accepts
 * @param changes all the findings' fixes, with which the drills were run once more and found nothing
 * @param example a drill of the first workload as it is, to run or to show
 * @param runs how many simulations that took
 */
public record CheckResult(
        List<String> workloads,
        List<Finding> findings,
        List<Finding> accepted,
        List<Note> notes,
        List<Change> changes,
        List<Assumption> assumed,
        List<Omission> notModelled,
        Scenario example,
        int runs) {

    /**
     * A manifest with all its fixes.
     *
     * @param before null if the object is new
     * @param source where it stands, or for a new object the workload that it belongs to
     */
    public record Change(@Nullable Mapping before, Mapping after, Source source) {}

    /** The notes that fail the check. */
    public List<Note> errors() {
        return notes.stream().filter(Note::error).toList();
    }

    /** Whether there are no findings and no errors. */
    public boolean passed() {
        return findings.isEmpty() && errors().isEmpty();
    }
}
