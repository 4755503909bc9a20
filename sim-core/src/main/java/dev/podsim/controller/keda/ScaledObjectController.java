package dev.podsim.controller.keda;

import dev.podsim.api.meta.ObjectKey;
import dev.podsim.controller.ControllerContext;
import dev.podsim.controller.Next;
import dev.podsim.controller.Reconciler;
import dev.podsim.controller.podautoscaler.MetricsClient;

/** Does nothing yet. */
public final class ScaledObjectController implements Reconciler {
    public ScaledObjectController(ControllerContext context, MetricsClient metrics) {}

    @Override
    public Next reconcile(ObjectKey key) {
        return Next.DONE;
    }
}
