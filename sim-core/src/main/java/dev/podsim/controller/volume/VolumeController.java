package dev.podsim.controller.volume;

import dev.podsim.api.meta.ObjectKey;
import dev.podsim.controller.ControllerContext;
import dev.podsim.controller.Next;
import dev.podsim.controller.Reconciler;

/** Does nothing yet. */
public final class VolumeController implements Reconciler {
    public VolumeController(ControllerContext context) {}

    @Override
    public Next reconcile(ObjectKey key) {
        return Next.DONE;
    }
}
