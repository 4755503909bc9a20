package dev.podsim.network.proxy;

import dev.podsim.engine.RandomStream;
import dev.podsim.measure.Blame;
import dev.podsim.measure.Chain;
import dev.podsim.measure.Journal;
import dev.podsim.network.Request;
import dev.podsim.result.Cause;

/**
 * A proxy's own answer, for a request that it has no backend for.
 *
 * @param proxy its name for people, such as {@code the ingress}
 * @param reason a clause, such as {@code no Ingress matched shop.example/}
 */
public record DirectResponse(String proxy, int status, Cause cause, String reason)
        implements RouteAction, Blame.Culprit {
    /** A redirect or another answer that counts as a success. */
    public static final RouteAction SUCCESS = (request, random) -> request.succeed();

    @Override
    public void take(Request request, RandomStream random) {
        request.blame().set(cause, this);
        request.blame().answeredBy(proxy, status);
        request.answer(status);
    }

    @Override
    public boolean hasHost() {
        return false;
    }

    @Override
    public String explain(Cause blamed, double share) {
        return reason;
    }

    @Override
    public Chain trace(Blame blame, Journal journal) {
        return journal.at(journal.changeOf(Journal.Subject.ROUTES, journal.now()), Chain.Topic.ROUTING, reason);
    }
}
