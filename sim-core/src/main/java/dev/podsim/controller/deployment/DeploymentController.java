package dev.podsim.controller.deployment;

import dev.podsim.api.apps.Deployment;
import dev.podsim.api.apps.ReplicaSet;
import dev.podsim.api.meta.ObjectKey;
import dev.podsim.apiserver.Store;
import dev.podsim.controller.ControllerContext;
import dev.podsim.controller.Next;
import dev.podsim.controller.Reconciler;
import dev.podsim.controller.support.Claims;
import dev.podsim.controller.support.Owners;
import java.util.List;

/** Makes one move of a Deployment's rollout in each pass, and then reports where it stands. */
public final class DeploymentController implements Reconciler {
    private final ControllerContext context;
    private final Store<Deployment> deployments;
    private final Store<ReplicaSet> replicaSets;
    private final Claims<Deployment, ReplicaSet> claims;
    private final Revisions revisions;
    private final Recreate recreate;

    public DeploymentController(ControllerContext context) {
        this.context = context;
        deployments = context.store(Deployment.KIND);
        replicaSets = context.store(ReplicaSet.KIND);
        claims = new Claims<>(
                context, Deployment.KIND, deployment -> deployment.spec().selector(), ReplicaSet.KIND, set -> true);
        revisions = new Revisions(context);
        recreate = new Recreate(context, revisions);
        context.watch(Deployment.KIND);
    }

    @Override
    public Next reconcile(ObjectKey key) {
        Deployment deployment = deployments.get(key);
        if (deployment == null) {
            return Next.DONE;
        }
        List<Runnable> claimed = claims.writesFor(deployment);
        if (!claimed.isEmpty()) {
            return new Next.Writes(claimed.iterator());
        }
        Rollout rollout = new Rollout(context, deployment, Owners.controlledBy(deployment.uid(), replicaSets));
        if (deployment.isTerminating()) {
            rollout.writeStatus(Progress.counted(rollout));
            return Next.DONE;
        }
        Progress.notePause(rollout);
        revisions.refreshNewSet(rollout);
        boolean paused = deployment.rollout().paused();
        if (paused || Scaling.isDue(rollout)) {
            Scaling.scale(rollout);
            if (paused) {
                revisions.trimHistory(rollout);
            }
            rollout.writeStatus(Progress.counted(rollout));
            return Next.DONE;
        }
        if (deployment.rollout().recreate()) {
            recreate.step(rollout);
        } else {
            RollingUpdate.step(rollout, revisions);
        }
        if (deployment.isComplete()) {
            revisions.trimHistory(rollout);
        }
        rollout.writeStatus(Progress.judged(rollout));
        return new Next.At(Progress.nextCheck(rollout.deployment()));
    }
}
