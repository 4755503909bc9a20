package dev.podsim.network;

import dev.podsim.engine.RandomStream;
import org.jspecify.annotations.Nullable;

/** Decides where a new connection leads. */
@FunctionalInterface
public interface Dialer {
    /** Null if it leads nowhere: then the request has been failed or lost, with its blame, or is held. */
    @Nullable
    Socket dial(Request request, RandomStream random);
}
