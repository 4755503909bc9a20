package dev.podsim.junit;

import dev.podsim.Result;
import dev.podsim.api.meta.ObjectKey;
import dev.podsim.result.StoryLine;
import dev.podsim.result.WorkloadSummary;
import dev.podsim.scenarios.text.Figures;

/** Assertions on one workload. A pod that is terminating does not count as Ready. */
public final class WorkloadAssert extends AbstractRunAssert<WorkloadAssert> {
    private final String title;
    private final String name;
    private final WorkloadSummary summary;

    WorkloadAssert(Result result, String kind, String name, WorkloadSummary summary) {
        super(result, WorkloadAssert.class);
        this.title = kind + " " + name;
        this.name = ObjectKey.parse(name).name();
        this.summary = summary;
    }

    /** At every moment from t=0 on, at least so many of its pods were Ready. */
    public WorkloadAssert neverHadFewerReadyThan(int fewest) {
        return checkWorkload(
                        summary.minReady() >= fewest,
                        "fell to " + Figures.count(summary.minReady(), "Ready pod") + ", wanted at least " + fewest
                                + " at all times",
                        summary.peakReplicas() < fewest
                                ? "It never asked for more than " + summary.peakReplicas() + " replicas. Raise them."
                                : "Against a rollout, use RollingUpdate with a lower maxUnavailable; against a drain, add a"
                                        + " PodDisruptionBudget; against a crash or a lost node, add replicas and spread them.")
                .checkStepsFinished();
    }

    /** At no moment did it ask for more replicas. A rollout's surge does not count. */
    public WorkloadAssert neverHadMoreReplicasThan(int most) {
        return checkWorkload(
                        summary.peakReplicas() <= most,
                        "grew to " + summary.peakReplicas() + " replicas, wanted at most " + most,
                        "Lower its replicas or its autoscaler's maxReplicas, or raise the autoscaler's target.")
                .checkStepsFinished();
    }

    /** At the end it asks for exactly so many replicas. */
    public WorkloadAssert endsWithReplicas(int replicas) {
        return checkWorkload(
                summary.replicas() == replicas,
                "ends with " + summary.replicas() + " replicas, wanted " + replicas,
                "Check what scales it, and that the run lasts long enough for that.");
    }

    /** At the end exactly so many of its pods are Ready. */
    public WorkloadAssert endsWithReady(int ready) {
        checkWorkload(
                summary.ready() == ready,
                "ends with " + summary.ready() + " of " + summary.replicas() + " pods Ready, wanted " + ready,
                "Check its replicas, its probes and the room on the nodes, and that the run lasts long enough.");
        // Fewer than all says that something is wrong, and may be about the stall.
        return ready < summary.replicas() ? this : checkStepsFinished();
    }

    /** None of its containers restarted. */
    public WorkloadAssert hasNoRestarts() {
        return hasAtMostRestarts(0);
    }

    /** Its containers restarted no more than so many times in all. */
    public WorkloadAssert hasAtMostRestarts(long most) {
        check(
                summary.restarts() > 0 || !wasNeverReady(summary),
                title + " never had a Ready pod, so this would prove nothing",
                Explanation::trouble);
        return checkWorkload(
                        summary.restarts() <= most,
                        "had " + Figures.count(summary.restarts(), "restart") + ", wanted at most " + most,
                        PodsAssert.restartAdvice(actual))
                .checkStepsFinished();
    }

    static boolean wasNeverReady(WorkloadSummary workload) {
        return workload.peakReplicas() > 0 && workload.peakReady() == 0;
    }

    private WorkloadAssert checkWorkload(boolean holds, String finding, String advice) {
        return check(
                holds,
                title + " " + finding,
                text -> text.story(line -> line.tone() != StoryLine.Tone.NORMAL
                                || line.text().contains(name))
                        .causes()
                        .advice(advice));
    }
}
