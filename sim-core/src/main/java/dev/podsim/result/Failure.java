package dev.podsim.result;

/** How a request failed, as its client saw it. */
public enum Failure {
    /** The pod's port was closed. */
    REFUSED("refused"),
    /** The connection broke before the answer. */
    RESET("reset"),
    /** No answer came in time. */
    TIMEOUT("timeout"),
    /** kube-proxy had nowhere to send it. */
    NO_ENDPOINTS("noEndpoints"),
    /** Any 5xx. */
    SERVER_ERROR("serverError");

    private final String text;

    Failure(String text) {
        this.text = text;
    }

    /** Its name in scenario files and JSON. */
    @Override
    public String toString() {
        return text;
    }
}
