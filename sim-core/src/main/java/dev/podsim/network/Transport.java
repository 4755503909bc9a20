package dev.podsim.network;

import dev.podsim.measure.Blame;

/** How a client's attempts reach the other side. */
public interface Transport {
    /** Starts an attempt, or makes it wait for a connection. */
    void begin(Request request);

    /** An attempt on one of its lasting connections is over, whichever way it ended. */
    default void released(Connection connection) {}

    /** Whether it keeps to the pods that its connections first reached, whatever the routing says. */
    default boolean pins() {
        return false;
    }

    /** Takes the blame, if it is to blame, for a slow attempt that waited this long for a connection. */
    default void blameLine(long waited, Blame blame) {}
}
