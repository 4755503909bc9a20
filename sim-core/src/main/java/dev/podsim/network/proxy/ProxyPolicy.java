package dev.podsim.network.proxy;

import dev.podsim.spec.ClientPolicy;

/**
 * All that a route says about how requests are passed on. A product's translator fills it in from the manifests.
 *
 * @param client the timeouts, the retries and the limits of a connection; {@code keepAlive} is not used
 */
public record ProxyPolicy(ClientPolicy client, long connectTimeout, Balancing balancing, ErrorStatuses statuses) {}
