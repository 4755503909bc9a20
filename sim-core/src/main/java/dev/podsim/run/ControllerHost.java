package dev.podsim.run;

import dev.podsim.api.Manifest;
import dev.podsim.api.meta.Kind;
import dev.podsim.controller.Controller;
import dev.podsim.controller.ControllerContext;
import dev.podsim.controller.Host;
import dev.podsim.controller.Reconciler;
import dev.podsim.controller.gitops.GitOpsController;
import dev.podsim.kubectl.Command;
import dev.podsim.kubectl.Outcome;
import dev.podsim.result.StoryLine;
import dev.podsim.spec.Plan;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Connects one controller that is not part of Kubernetes to kubectl, the story and the caveats. */
final class ControllerHost implements Host {
    private final String name;
    private final Cluster cluster;
    private final Caveats caveats;
    private final List<Kind<?>> watched = new ArrayList<>();

    private ControllerHost(String name, Cluster cluster, Caveats caveats) {
        this.name = name;
        this.cluster = cluster;
        this.caveats = caveats;
    }

    /** Starts the GitOps reconciler, if there is one, and the user's controllers. */
    static void startAll(Plan plan, Extensions extensions, Cluster cluster, Caveats caveats) {
        Duration interval = Duration.ofNanos(plan.spec().gitOpsInterval());
        Extensions all = interval.isZero()
                ? extensions
                : extensions.withController(
                        "gitops", context -> new GitOpsController(context, plan.manifests(), interval));
        for (Extensions.Named<Function<ControllerContext, Reconciler>> named : all.controllers()) {
            ControllerHost host = new ControllerHost(named.name(), cluster, caveats);
            Guard.Use use = cluster.guard.expectUse(
                    "controller " + named.name(), "nothing that it watches was written, and it enqueued no key");
            if (!extensions.controllers().contains(named)) {
                use.note(); // GitOps has no work unless something drifts
            }
            Controller.start(
                    named.name(),
                    context -> new GuardedReconciler(named, context, host.watched, cluster.guard, use),
                    cluster.api,
                    cluster.queue,
                    cluster.calendar,
                    cluster.seed,
                    host);
        }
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
                .tellSeparately(
                        StoryLine.Tone.NORMAL, subject, name + " acted", () -> name + ": " + subject + " " + text);
    }

    @Override
    public void watches(Kind<?> kind) {
        watched.add(kind);
        caveats.noteControlled(kind);
    }
}
