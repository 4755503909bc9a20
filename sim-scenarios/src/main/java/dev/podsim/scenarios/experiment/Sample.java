package dev.podsim.scenarios.experiment;

import dev.podsim.result.Assumption;
import dev.podsim.result.Cause;
import dev.podsim.result.Omission;
import dev.podsim.result.Verdict;
import java.io.Serializable;
import java.util.List;
import java.util.Map;

/**
 * The little that an experiment keeps of one run. For the rest, run the scenario again with this seed.
 *
 * @param requests how many were sent
 * @param figures for every metric
 * @param causes how many requests failed of each, most first
 * @param expectations how many were judged
 * @param broken those that did not hold
 */
public record Sample(
        long seed,
        String digest,
        long requests,
        Map<Metric, Double> figures,
        Map<Cause, Long> causes,
        int expectations,
        List<Verdict> broken,
        List<Assumption> assumed,
        List<Omission> notModelled)
        implements Serializable {

    /** NaN if there was nothing to take it of, as with latency when no request succeeded. */
    public double get(Metric metric) {
        return figures.getOrDefault(metric, Double.NaN);
    }

    /** Whether every expectation held. */
    public boolean passed() {
        return broken.isEmpty();
    }
}
