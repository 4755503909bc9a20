/**
 * How a request gets from a client to a process: each node's kube-proxy, the ingress, load balancers, connections,
 * timeouts and retries. Requests never read the store; they see only {@link dev.podsim.network.Route}s, which the
 * proxies update.
 */
package dev.podsim.network;
