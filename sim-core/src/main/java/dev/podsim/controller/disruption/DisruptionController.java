package dev.podsim.controller.disruption;

import dev.podsim.api.meta.ObjectKey;
import dev.podsim.controller.ControllerContext;
import dev.podsim.controller.Next;
import dev.podsim.controller.Reconciler;

/** Does nothing yet. */
public final class DisruptionController implements Reconciler {
    public DisruptionController(ControllerContext context) {}

    @Override
    public Next reconcile(ObjectKey key) {
        return Next.DONE;
    }
}
