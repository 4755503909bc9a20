package dev.podsim.controller.podautoscaler;

/** A metric that cannot be read. The message is the one that Kubernetes shows. */
final class MetricException extends Exception {
    private static final long serialVersionUID = 1;

    MetricException(String message) {
        super(message, null, false, false);
    }
}
