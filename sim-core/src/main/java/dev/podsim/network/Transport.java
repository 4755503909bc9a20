package dev.podsim.network;

import java.util.Objects;

/** How a client's attempts reach the other side. */
public interface Transport {
    /** Starts an attempt, or makes it wait for a connection. */
    void begin(Request request);

    /** The request has crossed the network. */
    default void arrive(Request request) {
        Objects.requireNonNull(request.destination).deliver(request);
    }

    /** The attempt is over, whichever way it ended. */
    default void end(Request request) {}
}
