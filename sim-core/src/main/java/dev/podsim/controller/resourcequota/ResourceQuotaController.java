package dev.podsim.controller.resourcequota;

import dev.podsim.api.meta.ObjectKey;
import dev.podsim.controller.ControllerContext;
import dev.podsim.controller.Next;
import dev.podsim.controller.Reconciler;

/** Does nothing yet. */
public final class ResourceQuotaController implements Reconciler {
    public ResourceQuotaController(ControllerContext context) {}

    @Override
    public Next reconcile(ObjectKey key) {
        return Next.DONE;
    }
}
