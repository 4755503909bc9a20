package dev.podsim.network;

import dev.podsim.document.BadInputException;
import dev.podsim.document.Source;
import dev.podsim.engine.Distribution;
import dev.podsim.engine.Durations;
import dev.podsim.engine.EventQueue;
import dev.podsim.engine.RandomStream;
import dev.podsim.engine.Timer;
import dev.podsim.measure.Blame;
import dev.podsim.measure.Demand;
import dev.podsim.measure.Hop;
import dev.podsim.result.Cause;
import dev.podsim.result.Failure;
import dev.podsim.spec.ClientPolicy;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Sends requests under one policy: a timeout for each attempt, and retries.
 *
 * <p>All attempts have the same timeout, so their deadlines come in the order they began. They stand in a list with
 * one timer for its head, which is not moved when the head is answered: a timeout costs no event unless it strikes.
 */
public final class Client implements Blame.Culprit {
    private static final int MOST_OPEN = 1_000_000;

    final Hop hop;

    private final EventQueue queue;
    private final Transport transport;
    private final long timeout;
    private final ClientPolicy.Retries retries;
    private final Distribution latency;
    private final boolean instant;
    private final RandomStream random;
    private final Timer expiry = Timer.of(this::expire);

    private @Nullable Request oldest;
    private @Nullable Request newest;
    private @Nullable Request idle;
    private int open;
    private @Nullable Map<Route, Route.Affinity> affinities;

    public Client(Hop hop, EventQueue queue, Transport transport, Distribution latency, RandomStream random) {
        this.hop = hop;
        this.queue = queue;
        this.transport = transport;
        this.timeout = hop.policy().timeout();
        this.retries = hop.policy().retries();
        this.latency = latency;
        this.instant = latency.equals(Distribution.ZERO);
        this.random = random;
    }

    /** How many requests have been sent and have not ended. */
    public int open() {
        return open;
    }

    /**
     * Sends a request. The caller hears of its end exactly once, unless it cancels it.
     *
     * @param retry whether it repeats an earlier one, or is made for a request that does
     */
    public Request send(Request.Caller caller, int depth, @Nullable Demand demand, boolean retry) {
        Request request = idle;
        if (request == null) {
            request = make(caller);
        } else {
            idle = request.later;
            request.caller = caller;
        }
        open++;
        request.startedAt = queue.now();
        request.retriesLeft = retries.max();
        request.depth = depth;
        request.demand = demand;
        request.retry = retry;
        attempt(request);
        return request;
    }

    private Request make(Request.Caller caller) {
        if (open >= MOST_OPEN) {
            throw new BadInputException(
                    Source.NONE,
                    "a client waits for 1,000,000 requests at once, which is the limit. Lower the rate, or shorten"
                            + " `timeout` or `retries.backoff`");
        }
        return new Request(this, caller);
    }

    void attempt(Request request) {
        request.deadline = Durations.plus(queue.now(), timeout);
        request.sentAt = queue.now();
        request.waitedInLine = 0;
        request.connectedAt = Durations.NEVER;
        request.earlier = newest;
        request.later = null;
        if (newest == null) {
            oldest = request;
            if (!expiry.isPending()) {
                queue.schedule(expiry, request.deadline);
            }
        } else {
            newest.later = request;
        }
        newest = request;
        request.dispatching = true;
        transport.begin(request);
        request.dispatching = false;
    }

    /** Puts the request on the wire. */
    void transmit(Request request, Socket destination) {
        request.state = Request.State.OUTBOUND;
        request.destination = destination;
        if (instant && request.dispatching) {
            arrive(request);
        } else {
            queue.scheduleAfter(request, latency.sample(random));
        }
    }

    void arrive(Request request) {
        if (request.connection == null) {
            Objects.requireNonNull(request.destination).deliver(request);
        } else {
            request.connection.arrive(request);
        }
    }

    /** Ends the attempt at a time before its deadline, unless it has been answered by then. */
    void giveUpAt(Request request, long time) {
        if (time < request.deadline) {
            queue.schedule(request, Math.max(time, queue.now()));
        }
    }

    long now() {
        return queue.now();
    }

    boolean pins() {
        return transport.pins();
    }

    /** Where nothing else was in a request's way, a long wait for its connection was. */
    void blameLine(Request request, Blame blame) {
        boolean unhindered = blame.cause() == Cause.SLOW || blame.cause() == Cause.DATABASE_SLOW;
        if (unhindered && request.waitedInLine > (queue.now() - request.sentAt) / 3) {
            transport.blameLine(request.waitedInLine, blame);
        }
    }

    /** What a node remembers of this client's address. */
    Route.Affinity affinity(Route route) {
        if (affinities == null) {
            affinities = new HashMap<>();
        }
        return affinities.computeIfAbsent(route, unused -> new Route.Affinity());
    }

    void reply(Request request) {
        request.holder = null;
        request.state = Request.State.INBOUND;
        request.repliedAt = queue.now();
        if (instant && request.failure == null && !request.dispatching) {
            endAttempt(request);
        } else {
            // The node's own proxy refuses without a hop.
            queue.scheduleAfter(request, request.failure == Failure.NO_ENDPOINTS ? 0 : latency.sample(random));
        }
    }

    void endAttempt(Request request) {
        release(request);
        if (request.failure != null) {
            request.noteHop(request.blame());
        }
        if (request.failure != null && request.retriesLeft > 0 && retries.when().contains(request.failure)) {
            request.retriesLeft--;
            request.retry = true;
            request.state = Request.State.BACKING_OFF;
            queue.scheduleAfter(request, retries.backoff().sample(random));
        } else {
            request.caller.answered(request);
            recycle(request);
        }
    }

    void cancel(Request request) {
        leave(request);
        if (request.state != Request.State.BACKING_OFF) {
            release(request);
        }
        recycle(request);
    }

    private void expire() {
        while (oldest != null && oldest.deadline <= queue.now()) {
            timeOut(oldest);
        }
        if (oldest != null) {
            queue.schedule(expiry, oldest.deadline);
        }
    }

    void timeOut(Request request) {
        request.blameWait(request.blame());
        leave(request);
        endAttempt(request);
    }

    private void leave(Request request) {
        Request.Holder holder = request.holder;
        request.holder = null;
        request.failure = Failure.TIMEOUT;
        queue.cancel(request);
        if (holder != null) {
            holder.abandoned(request);
        }
    }

    private void release(Request request) {
        Request earlier = request.earlier;
        Request later = request.later;
        if (earlier == null) {
            oldest = later;
        } else {
            earlier.later = later;
        }
        if (later == null) {
            newest = earlier;
        } else {
            later.earlier = earlier;
        }
        Connection connection = request.connection;
        if (connection != null) {
            connection.end(request);
            transport.released(connection);
        }
    }

    private void recycle(Request request) {
        open--;
        request.state = Request.State.IDLE;
        request.later = idle;
        idle = request;
    }

    @Override
    public String explain(Cause cause, double share) {
        return "the timeout of " + Durations.describe(timeout) + " ran out while it crossed the network";
    }
}
