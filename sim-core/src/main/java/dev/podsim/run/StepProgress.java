package dev.podsim.run;

import dev.podsim.api.apps.Deployment;
import dev.podsim.api.meta.ApiObject;
import dev.podsim.apiserver.ApiServer;
import dev.podsim.engine.Durations;
import dev.podsim.kubectl.Outcome;
import dev.podsim.result.Verdict;
import dev.podsim.spec.Step;
import java.util.ArrayDeque;
import java.util.List;

/** How far one step has got. It has finished when the workloads that it changed are complete, and what it deleted is gone. */
final class StepProgress {
    /** An object that the step waits for. Only a rollout has to finish even if no one asked how long it takes. */
    private record Goal(ApiObject object, boolean deletion, boolean rollout) {}

    private final Step step;
    private final int index;
    private final ArrayDeque<Goal> goals = new ArrayDeque<>();
    private long beganAt = Durations.NEVER;
    private long finishedAt = Durations.NEVER;
    private boolean superseded;
    private String state = "";

    StepProgress(Step step, int index) {
        this.step = step;
        this.index = index;
    }

    Step step() {
        return step;
    }

    int index() {
        return index;
    }

    void begin(List<Outcome.Change> changes, long now) {
        beganAt = now;
        for (Outcome.Change change : changes) {
            ApiObject before = change.before();
            ApiObject after = change.after();
            if (after == null && before != null) {
                goals.add(new Goal(before, true, false));
            } else if (after instanceof Deployment deployment
                    && !deployment.rollout().paused()) {
                goals.add(new Goal(deployment, false, redirects(change)));
            }
        }
    }

    /** A later step has made this change, which may take over a rollout of this one. */
    void supersede(Outcome.Change change) {
        ApiObject before = change.before();
        if (before != null && redirects(change)) {
            superseded |= goals.removeIf(goal -> !goal.deletion && goal.object.uid() == before.uid());
        }
    }

    /** Whether the change begins another rollout, or stops the one under way. */
    private static boolean redirects(Outcome.Change change) {
        return !(change.before() instanceof Deployment before
                && change.after() instanceof Deployment after
                && before.spec().template().equals(after.spec().template())
                && before.rollout().paused() == after.rollout().paused());
    }

    /** Says whether it has finished. It looks only as far as the first goal that has not been reached. */
    boolean update(ApiServer api, long now) {
        while (!goals.isEmpty() && isReached(goals.element(), api)) {
            goals.remove();
        }
        if (goals.isEmpty()) {
            finishedAt = now;
        }
        return goals.isEmpty();
    }

    private static boolean isReached(Goal goal, ApiServer api) {
        ApiObject current = api.store(goal.object.kind()).current(goal.object);
        return current == null
                || (!goal.deletion && current instanceof Deployment deployment && deployment.isComplete());
    }

    /** Looks at every goal one last time. */
    void close(ApiServer api) {
        goals.removeIf(goal -> isReached(goal, api));
        if (!goals.isEmpty()) {
            ApiObject first = goals.element().object;
            state = api.store(first.kind()).current(first) instanceof Deployment deployment && !goals.element().deletion
                    ? first.describe() + " has " + deployment.status().updatedReplicas() + " of "
                            + deployment.spec().replicas() + " replicas updated, and "
                            + deployment.status().unavailableReplicas() + " unavailable"
                    : first.describe() + " is still there";
        }
    }

    boolean hasBegun() {
        return beganAt != Durations.NEVER;
    }

    boolean hasDeadline() {
        return step.within() != Durations.NEVER;
    }

    boolean isLeftUnfinished() {
        return !step.mayFail() && (!hasBegun() || goals.stream().anyMatch(Goal::rollout));
    }

    Verdict verdict() {
        String expect =
                step.action() + " finishes" + (hasDeadline() ? " within " + Durations.format(step.within()) : "");
        if (finishedAt == Durations.NEVER) {
            return new Verdict(expect, hasBegun() ? "unfinished: " + state : "never began", false);
        }
        long took = finishedAt - beganAt;
        String actual = (superseded ? "superseded after " : "") + Durations.describe(took);
        return new Verdict(expect, actual, !superseded && took <= step.within());
    }
}
