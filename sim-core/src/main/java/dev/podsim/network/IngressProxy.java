package dev.podsim.network;

import dev.podsim.api.networking.Ingress;
import dev.podsim.api.networking.ProxySettings;
import dev.podsim.engine.EventQueue;
import dev.podsim.engine.RandomStream;
import dev.podsim.measure.Blame;
import dev.podsim.measure.Chain;
import dev.podsim.measure.Journal;
import dev.podsim.result.Cause;
import dev.podsim.result.Failure;
import dev.podsim.spec.Url;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The ingress, as the requests for one URL meet it. It passes each on, tries again as nginx would, and answers. */
final class IngressProxy extends OutsideServer implements Blame.Culprit {
    /** The rule in force, with an upstream for each of its shares. */
    record Location(RouteMatcher.Found found, List<Upstream> upstreams) implements Blame.Culprit {
        /** A canary gets its share only while both it and the main Service have a ready pod. */
        Upstream choose(RandomStream random, Blame scratch) {
            if (upstreams.size() == 2
                    && found.owner() instanceof Ingress
                    && !(upstreams.get(0).hasPeer(scratch) && upstreams.get(1).hasPeer(scratch))) {
                return upstreams.get(0);
            }
            int last = upstreams.size() - 1;
            double left = last == 0 ? 0 : random.nextDouble();
            for (int i = 0; i < last; i++) {
                left -= found.shares().get(i).share();
                if (left < 0) {
                    return upstreams.get(i);
                }
            }
            return upstreams.get(last);
        }

        @Override
        public Chain trace(Blame blame, Journal journal) {
            return journal.at(
                    journal.changeOf(Journal.Subject.ROUTES, journal.now()),
                    Chain.Topic.ROUTING,
                    explain(blame.cause(), 0));
        }

        @Override
        public String explain(Cause cause, double share) {
            return found.owner().describe() + " gave " + found.rule().path() + " no Service with a weight above 0";
        }
    }

    private final Url url;
    private final EventQueue queue;
    private final RandomStream random;
    private final ArrayDeque<Exchange> spare = new ArrayDeque<>();
    private final Blame scratch = new Blame();
    private @Nullable Location location;

    IngressProxy(Url url, EventQueue queue, RandomStream random) {
        this.url = url;
        this.queue = queue;
        this.random = random;
    }

    void routeTo(@Nullable Location newLocation) {
        location = newLocation;
    }

    @Override
    public void accept(Request request) {
        Location route = location;
        if (route == null) {
            request.blame().set(Cause.NO_ROUTE, this);
            request.blame().answeredByIngress(404);
            request.fail(Failure.NO_ENDPOINTS);
        } else if (route.found.rule().redirects()) {
            request.succeed();
        } else if (route.upstreams.isEmpty()) {
            request.blame().set(Cause.NO_ROUTE, route);
            answerWithError(request, 503);
        } else {
            (spare.isEmpty() ? new Exchange() : spare.pop()).begin(request, route.choose(random, scratch));
        }
    }

    private static void answerWithError(Request request, int status) {
        request.blame().answeredByIngress(status);
        request.fail(Failure.SERVER_ERROR);
    }

    @Override
    public Chain trace(Blame blame, Journal journal) {
        return journal.at(
                journal.changeOf(Journal.Subject.ROUTES, journal.now()),
                Chain.Topic.ROUTING,
                explain(blame.cause(), 0));
    }

    @Override
    public String explain(Cause cause, double share) {
        return "no Ingress or HTTPRoute matched " + url;
    }

    /** A request from outside, through all its tries upstream. Exchanges are reused. */
    private final class Exchange implements Request.Holder, Request.Caller {
        private final Blame lastFailure = new Blame();
        private @Nullable Request incoming;
        private @Nullable Request outgoing;
        private @Nullable Upstream upstream;
        private long begunAt;
        private int tries;
        private int readTimeouts;

        void begin(Request request, Upstream chosen) {
            incoming = request;
            upstream = chosen;
            begunAt = queue.now();
            tries = 0;
            readTimeouts = 0;
            request.heldBy(this);
            tryNext(request, chosen);
        }

        private void tryNext(Request request, Upstream chosen) {
            if (chosen.hasPeer(request.blame())) {
                tries++;
                outgoing = chosen.client.send(this, request.depth(), request.demand(), request.isRetry() || tries > 1);
            } else {
                spare.push(this);
                answerWithError(request, 503);
            }
        }

        @Override
        public void answered(Request made) {
            Request request = Objects.requireNonNull(incoming);
            Upstream chosen = Objects.requireNonNull(upstream);
            Failure failure = made.failure();
            if (failure == Failure.TIMEOUT && made.deadline <= queue.now()) {
                readTimeouts++; // one that struck earlier was the connect timeout
            }
            if (failure != null && mayRetry(chosen.settings, failure, made.unavailable)) {
                lastFailure.copy(made.blame());
                tryNext(request, chosen);
                return;
            }
            spare.push(this);
            if (failure == null) {
                request.succeed();
                return;
            }
            request.blame().copy(made.blame());
            request.blame().timedOutAtIngress(readTimeouts, chosen.settings.readTimeout());
            if (failure == Failure.SERVER_ERROR) {
                request.fail(failure);
            } else {
                answerWithError(request, failure == Failure.TIMEOUT ? 504 : 502);
            }
        }

        private boolean mayRetry(ProxySettings settings, Failure failure, boolean unavailable) {
            String condition = switch (failure) {
                case TIMEOUT -> "timeout";
                case SERVER_ERROR -> unavailable ? "http_503" : "http_500";
                default -> "error";
            };
            return tries < settings.tries()
                    && queue.now() - begunAt < settings.retryWithin()
                    && settings.retryOn().contains(condition);
        }

        @Override
        public void blameWait(Blame blame) {
            Objects.requireNonNull(outgoing).blameWait(blame);
            if (tries > 1 && blame.cause() == Cause.SLOW) {
                blame.copy(lastFailure); // the earlier try took the time
            }
            blame.timedOutAtIngress(
                    readTimeouts, Objects.requireNonNull(upstream).settings.readTimeout());
        }

        @Override
        public void abandoned(Request left) {
            Objects.requireNonNull(outgoing).cancel();
            spare.push(this);
        }
    }
}
