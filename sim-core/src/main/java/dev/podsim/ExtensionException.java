package dev.podsim;

import org.jspecify.annotations.Nullable;

/**
 * A user's controller, plugin, policy or listener threw an exception, which is the cause, or never let time pass. The
 * message names it, the object and the simulated time. The run cannot go on.
 */
public final class ExtensionException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** With what the user's code threw, if anything. */
    public ExtensionException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
