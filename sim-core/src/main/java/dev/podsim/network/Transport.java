package dev.podsim.network;

/** How a client's attempts reach the other side. */
public interface Transport {
    /** Starts an attempt, or makes it wait for a connection. */
    void begin(Request request);

    /** An attempt on one of its lasting connections is over, whichever way it ended. */
    default void released(Connection connection) {}
}
