package dev.podsim.controller.replicaset;

import dev.podsim.api.apps.ReplicationController;
import dev.podsim.controller.ControllerContext;

/** Keeps each ReplicationController's number of pods. */
public final class ReplicationManager extends ReplicaKeeper<ReplicationController> {
    public ReplicationManager(ControllerContext context) {
        super(context, ReplicationController.KIND);
    }
}
