/**
 * How a request gets from a client to a process: connections, timeouts and retries. Nothing here reads the store or
 * allocates for a request. The watchers in {@code routing} and {@code ingress} keep its structures up to date.
 */
package dev.podsim.network;
