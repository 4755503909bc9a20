package dev.podsim.controller;

import dev.podsim.engine.Durations;
import java.util.Iterator;

/** What a {@link Reconciler} wants after a pass. Any change that it watches brings another pass in any case. */
public sealed interface Next {
    /** Nothing. */
    Next DONE = new At(Durations.NEVER);

    /** Another pass at this time of the clock. */
    record At(long time) implements Next {}

    /**
     * These writes, one after another as the client's rate limit allows, and then another pass. The object gets no
     * pass in between. The first write that throws an {@link dev.podsim.apiserver.ApiException} drops the rest.
     */
    record Writes(Iterator<Runnable> writes) implements Next {}
}
