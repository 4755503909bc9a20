package dev.podsim.run;

import dev.podsim.api.Manifest;
import dev.podsim.api.meta.Kind;
import dev.podsim.controller.Controller;
import dev.podsim.controller.ControllerContext;
import dev.podsim.controller.Host;
import dev.podsim.controller.Reconciler;
import dev.podsim.kubectl.Command;
import dev.podsim.kubectl.Outcome;
import dev.podsim.result.StoryLine;
import java.util.List;
import java.util.function.Function;

/** Connects one controller that is not part of Kubernetes to kubectl, the story and the caveats. */
record ControllerHost(String name, Cluster cluster, Caveats caveats) implements Host {
    void start(Function<ControllerContext, Reconciler> factory) {
        Controller.start(name, factory, cluster.api, cluster.queue, cluster.calendar, cluster.seed, this);
    }

    @Override
    public boolean apply(Manifest manifest) {
        List<Outcome.Change> changes =
                cluster.kubectl.run(new Command.Apply(List.of(manifest))).changes();
        changes.forEach(caveats::note);
        return !changes.isEmpty();
    }

    @Override
    public void tell(String subject, String text) {
        cluster.meters
                .story()
                .tell(StoryLine.Tone.NORMAL, subject, name + " acted", () -> name + ": " + subject + " " + text);
    }

    @Override
    public void watches(Kind<?> kind) {
        caveats.noteControlled(kind);
    }
}
