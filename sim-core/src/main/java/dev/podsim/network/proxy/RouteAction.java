package dev.podsim.network.proxy;

import dev.podsim.engine.RandomStream;
import dev.podsim.network.Request;

/** What a proxy does with the requests that match a route. */
public interface RouteAction {
    /** Answers a request or holds it. */
    void take(Request request, RandomStream random);

    /** Whether it has somewhere to send a request. */
    default boolean hasHost() {
        return true;
    }
}
