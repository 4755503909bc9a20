package dev.podsim.junit;

import dev.podsim.Result;
import org.assertj.core.annotation.CheckReturnValue;

/** Where assertions begin. Its {@code assertThat} can be imported beside AssertJ's own. */
public final class PodsimAssertions {
    private PodsimAssertions() {}

    /** Begins assertions on a finished run. */
    @CheckReturnValue
    public static ResultAssert assertThat(Result result) {
        return new ResultAssert(result).isNotNull();
    }

    /** Begins assertions on the Kubernetes Events of a run. */
    @CheckReturnValue
    public static EventsAssert assertThat(ClusterEvents events) {
        return new EventsAssert(events).isNotNull();
    }
}
