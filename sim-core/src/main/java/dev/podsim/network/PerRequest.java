package dev.podsim.network;

import dev.podsim.engine.RandomStream;

/** Opens a connection for each attempt, from each of the client's nodes in turn. */
final class PerRequest implements Transport {
    private final Route[] routes;
    private final RandomStream random;
    private int turn;

    PerRequest(Route[] routes, RandomStream random) {
        this.routes = routes;
        this.random = random;
    }

    @Override
    public void begin(Request request) {
        turn = turn + 1 == routes.length ? 0 : turn + 1;
        routes[turn].connect(request, random);
    }
}
