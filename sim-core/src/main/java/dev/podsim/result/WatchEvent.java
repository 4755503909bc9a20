package dev.podsim.result;

import dev.podsim.document.Mapping;
import java.time.Duration;

/** A change to an object, as a watch on the API server shows it. {@code object} is Kubernetes' JSON. */
public record WatchEvent(Duration time, Type type, Mapping object) {
    /** Spelled as in the API. */
    public enum Type {
        ADDED,
        MODIFIED,
        DELETED
    }
}
