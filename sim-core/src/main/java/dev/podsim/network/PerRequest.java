package dev.podsim.network;

import dev.podsim.engine.RandomStream;

/** Opens a connection for each attempt, from each of the client's nodes in turn. */
final class PerRequest implements Transport {
    private final Dialer[] dialers;
    private final RandomStream random;
    private int turn;

    PerRequest(Dialer[] dialers, RandomStream random) {
        this.dialers = dialers;
        this.random = random;
    }

    @Override
    public void begin(Request request) {
        turn = turn + 1 == dialers.length ? 0 : turn + 1;
        Socket socket = dialers[turn].dial(request, random);
        if (socket != null) {
            request.client.transmit(request, socket);
        }
    }
}
