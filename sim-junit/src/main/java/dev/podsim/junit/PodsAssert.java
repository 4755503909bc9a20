package dev.podsim.junit;

import static dev.podsim.scenarios.text.Figures.count;

import dev.podsim.Result;
import dev.podsim.result.Cause;
import dev.podsim.result.ClusterSummary;
import dev.podsim.spec.Measure;

/** Assertions on all pods together, from t=0 on. */
public final class PodsAssert extends AbstractRunAssert<PodsAssert> {
    PodsAssert(Result result) {
        super(result, PodsAssert.class);
    }

    static String restartAdvice(Result result) {
        return result.cluster().oomKills() > 0
                ? Cause.OOM_KILLED.advice()
                : "Mend the crash, or if a probe killed it: " + Cause.KILLED_BY_PROBE.advice();
    }

    /** No container restarted. */
    public PodsAssert haveNoRestarts() {
        return checkNone(actual.cluster().restarts(), "restart", restartAdvice(actual));
    }

    /** No container was killed for its memory. */
    public PodsAssert haveNoOomKills() {
        return checkNone(actual.cluster().oomKills(), "OOM kill", Cause.OOM_KILLED.advice());
    }

    /** No kubelet evicted a pod for want of memory. */
    public PodsAssert haveNoEvictions() {
        return checkNone(actual.cluster().evictions(), "eviction", Cause.EVICTED.advice());
    }

    /** No pod is Pending at the end. */
    public PodsAssert endWithNonePending() {
        int pending = actual.cluster().pendingPods();
        return checkPods(
                pending == 0,
                "The run ends with " + count(pending, "Pending pod") + ", wanted none",
                "Lower their requests, loosen their placement rules or add nodes; and check that their images pull.");
    }

    /** CPU limits held containers back in less than this share of their periods: 0.05 is 5%. */
    public PodsAssert areThrottledLessThan(double share) {
        requireShare(share);
        ClusterSummary cluster = actual.cluster();
        double seen = (double) cluster.throttledPeriods() / Math.max(1, cluster.periods());
        return checkPods(
                seen < share,
                "CPU limits throttled " + Measure.percent(seen) + " of " + count(cluster.periods(), "period")
                        + ", wanted under " + Measure.percent(share),
                Cause.THROTTLED.advice());
    }

    private PodsAssert checkNone(long seen, String noun, String advice) {
        check(
                seen > 0 || !neverRan(),
                "No pod was ever Ready and some are still Pending, so this would prove nothing",
                Explanation::trouble);
        return checkPods(seen == 0, "The pods had " + count(seen, noun) + ", wanted none", advice);
    }

    private PodsAssert checkPods(boolean holds, String headline, String advice) {
        return check(holds, headline, text -> text.trouble().causes().advice(advice))
                .checkStepsFinished();
    }

    private boolean neverRan() {
        ClusterSummary cluster = actual.cluster();
        return cluster.pendingPods() > 0
                && cluster.readyPods() == 0
                && !actual.workloads().isEmpty()
                && actual.workloads().values().stream().allMatch(WorkloadAssert::wasNeverReady);
    }
}
