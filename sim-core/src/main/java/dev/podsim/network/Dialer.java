package dev.podsim.network;

import org.jspecify.annotations.Nullable;
import dev.podsim.engine.RandomStream;

/** Decides where a new connection leads. */
@FunctionalInterface
interface Dialer {
    /** Null if it leads nowhere: then the request has been failed or lost, with its blame. */
    @Nullable
    Socket dial(Request request, RandomStream random);
}
