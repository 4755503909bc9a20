package dev.podsim.network.proxy;

/**
 * Envoy's limits on what one proxy has under way to one upstream. A request over a limit is answered 503 at once, and a
 * retry over its limit is not made.
 *
 * @param maxConnections to all hosts together, idle ones included; a host that has none may always open one
 * @param maxPendingRequests how many may wait for a connection
 * @param maxRetries how many retries may be under way or backing off
 * @param retryBudget the share of the requests under way that may be retries, where that is more than {@code maxRetries}
 */
public record CircuitBreakers(
        int maxConnections, int maxPendingRequests, int maxRequests, int maxRetries, double retryBudget) {
    public static final int UNLIMITED = Integer.MAX_VALUE;

    /** What Envoy does unless it is told otherwise. */
    public static final CircuitBreakers ENVOY = new CircuitBreakers(1024, 1024, 1024, 3, 0);
}
