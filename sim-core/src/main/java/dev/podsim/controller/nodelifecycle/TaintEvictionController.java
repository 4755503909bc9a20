package dev.podsim.controller.nodelifecycle;

import dev.podsim.api.meta.ObjectKey;
import dev.podsim.controller.ControllerContext;
import dev.podsim.controller.Next;
import dev.podsim.controller.Reconciler;

/** Does nothing yet. */
public final class TaintEvictionController implements Reconciler {
    public TaintEvictionController(ControllerContext context) {}

    @Override
    public Next reconcile(ObjectKey key) {
        return Next.DONE;
    }
}
