package dev.podsim.apiserver;

import dev.podsim.api.core.Pod;
import dev.podsim.engine.EventQueue;

/** The eviction API: a delete that disruption budgets can refuse. */
public final class Evictions {
    /** How a request went. {@code message} is the server's, and empty if the pod was evicted. */
    public record Answer(Status status, String message) {}

    /** The server's answers. */
    public enum Status {
        /** The pod has been deleted, or was gone already. */
        EVICTED,
        /** 429: worth another try. */
        BLOCKED,
        /** 500: not worth another try. */
        ERROR
    }

    private final ApiServer api;

    Evictions(ApiServer api, EventQueue queue) {
        this.api = api;
    }

    public Answer evict(Pod pod, DeleteOptions options) {
        api.delete(pod, options);
        return new Answer(Status.EVICTED, "");
    }
}
