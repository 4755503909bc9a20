package dev.podsim.controller.job;

import dev.podsim.api.meta.ObjectKey;
import dev.podsim.controller.ControllerContext;
import dev.podsim.controller.Next;
import dev.podsim.controller.Reconciler;

/** Does nothing yet. */
public final class JobController implements Reconciler {
    public JobController(ControllerContext context) {}

    @Override
    public Next reconcile(ObjectKey key) {
        return Next.DONE;
    }
}
