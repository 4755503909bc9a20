package dev.podsim.routing;

import dev.podsim.engine.Durations;
import dev.podsim.engine.EventQueue;
import dev.podsim.engine.RandomStream;
import dev.podsim.engine.Timer;
import dev.podsim.measure.Blame;
import dev.podsim.measure.Chain;
import dev.podsim.measure.Journal;
import dev.podsim.network.Dialer;
import dev.podsim.network.Request;
import dev.podsim.network.Route;
import dev.podsim.network.Routers;
import dev.podsim.network.Rules;
import dev.podsim.network.Socket;
import dev.podsim.result.Cause;
import dev.podsim.spec.AttemptFailure;
import dev.podsim.spec.Traffic;
import dev.podsim.spec.WorkloadName;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A cloud load balancer that sends connections straight to pods, and learns late which of them are ready. */
public final class LoadBalancer implements View, Dialer, Blame.Culprit {
    /** A pod that it knows of. As a timer, it is the pod's registration or deregistration, while that is under way. */
    private final class Target extends Timer {
        final Socket socket;
        boolean ready;
        boolean registered;

        Target(Socket socket) {
            this.socket = socket;
        }

        void setReady(boolean nowReady) {
            if (ready != nowReady) {
                ready = nowReady;
                // A change that is taken back in time is never acted on.
                queue.scheduleAfter(this, ready == registered ? 0 : ready ? lags.register() : lags.deregister());
            }
        }

        @Override
        protected void fire() {
            registered = ready;
            if (!ready) {
                targets.remove(socket);
            }
            queue.scheduleNoLaterThan(publication, queue.now());
        }
    }

    private final ServicePort service;
    private final Traffic.Balancer lags;
    private final EventQueue queue;
    private final Routers routers;
    private final Map<Socket, Target> targets = new LinkedHashMap<>();
    private final Timer look = Timer.of(this::look);
    private final Timer publication = Timer.of(this::publish);
    private Rules seen;
    private Socket[] backends = Rules.NONE;
    /** The last target that it had when it was left with none. */
    private @Nullable Socket dropped;

    private long droppedAt;

    public LoadBalancer(ServicePort service, Traffic.Balancer lags, Network network) {
        this.service = service;
        this.lags = lags;
        queue = network.queue();
        routers = network.routers();
        network.add(this);
        routers.add(() -> backends);
        seen = service.rules();
    }

    @Override
    public void changed() {
        if (service.hasChangedSince(seen)) {
            queue.scheduleNoLaterThan(look, queue.now());
        }
    }

    @Override
    public void catchUp() {
        look();
        for (Target target : List.copyOf(targets.values())) {
            queue.cancel(target);
            target.fire();
        }
        publish();
    }

    private void look() {
        seen = service.rules();
        Set<Socket> ready = new LinkedHashSet<>(Arrays.asList(seen.ready()));
        ready.forEach(socket -> targets.computeIfAbsent(socket, Target::new));
        targets.forEach((socket, target) -> target.setReady(ready.contains(socket)));
    }

    private void publish() {
        Socket[] before = backends;
        backends = targets.values().stream()
                .filter(target -> target.registered)
                .map(target -> target.socket)
                .toArray(Socket[]::new);
        if (backends.length == 0 && before.length > 0) {
            dropped = before[0];
            droppedAt = queue.now();
        }
        routers.changed(before, backends);
        service.tellDropped(before, backends, "the load balancer does not route", "a pod left the load balancer");
    }

    @Override
    public @Nullable Socket dial(Request request, RandomStream random) {
        if (backends.length > 0) {
            return Route.anyOf(backends, random);
        }
        if (seen.ready().length == 0) {
            return seen.reject(request);
        }
        request.blame().set(Cause.NOT_REGISTERED_YET, this);
        request.fail(AttemptFailure.NO_ENDPOINTS);
        return null;
    }

    @Override
    public String explain(Cause cause, double share) {
        return (seen.ready().length == 0 ? "a pod" : seen.ready()[0].podName()) + " was Ready, but the load balancer takes "
                + Durations.describe(lags.register()) + " to register a pod, and had no other";
    }

    @Override
    public @Nullable WorkloadName workload() {
        return seen.ready().length == 0 ? null : seen.ready()[0].workload();
    }

    @Override
    public String container() {
        return seen.ready().length == 0 ? "" : seen.ready()[0].container();
    }

    @Override
    public Chain trace(Blame blame, Journal journal) {
        Chain causes = seen.ready().length == 0
                ? Chain.EMPTY
                : journal.of(seen.ready()[0].podUid(), Journal.PodFact.CREATION)
                        .and(journal.of(seen.ready()[0].podUid(), Journal.PodFact.TROUBLE));
        if (dropped != null) {
            causes = causes.and(journal.of(dropped.podUid(), Journal.PodFact.DELETION))
                    .and(Chain.EMPTY.then(
                            droppedAt,
                            Chain.Topic.ROUTING,
                            "At " + journal.time(droppedAt) + ", the load balancer dropped " + dropped.podName()
                                    + ", its last target"));
        }
        return journal.at(causes, Chain.Topic.ROUTING, explain(blame.cause(), 0));
    }
}
