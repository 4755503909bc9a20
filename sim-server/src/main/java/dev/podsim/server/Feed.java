package dev.podsim.server;

import org.jspecify.annotations.Nullable;

/** The body of a response that stays open. Its methods need the simulation's lock. */
interface Feed {
    /** The next part, or null if there is none now. */
    byte @Nullable [] poll();

    /** Whether parts are waiting to be polled. */
    boolean hasBacklog();

    /** Whether its last part has been polled. */
    boolean isOver();

    /** No one will poll it again. */
    default void close() {}
}
