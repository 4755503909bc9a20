package com.example.sites;

import dev.podsim.api.Manifest;
import dev.podsim.api.meta.ObjectKey;
import dev.podsim.controller.ControllerContext;
import dev.podsim.controller.Next;
import dev.podsim.controller.Reconciler;
import java.time.Duration;
import java.util.List;

/** Applies what is in Git again, every three minutes. */
public final class GitOps implements Reconciler {
    private final ControllerContext context;
    private final List<Manifest> git;

    public GitOps(ControllerContext context, List<Manifest> git) {
        this.context = context;
        this.git = git;
        context.calendar().whenBegun(() -> context.enqueue(ObjectKey.clusterScoped("git")));
    }

    @Override
    public Next reconcile(ObjectKey key) {
        for (Manifest manifest : git) {
            if (context.client().apply(manifest)) {
                context.tell(manifest.object(), "had drifted, and is put back");
            }
        }
        return context.againIn(Duration.ofMinutes(3));
    }
}
