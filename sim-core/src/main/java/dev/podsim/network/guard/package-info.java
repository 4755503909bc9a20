/** What an app puts around its calls: a retry budget, a circuit breaker and a bulkhead. */
package dev.podsim.network.guard;
