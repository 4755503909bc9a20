package dev.podsim.result;

import org.jspecify.annotations.Nullable;

/**
 * What the circuit breakers, bulkheads, retry budgets and fallbacks of one call did from t=0 on, in all the processes
 * that make it.
 *
 * @param name such as {@code default/Deployment/web -> default/api}. Its series begin with {@code calls/} and this
 * @param client the calling workload, as {@code namespace/Kind/name}; empty for traffic
 * @param service as {@code namespace/name}; empty if it calls a database or an ingress
 * @param database empty unless it calls one
 * @param opened how often a breaker opened, also after its trial calls
 * @param notPermitted the attempts that a breaker rejected
 * @param bulkheadFull the attempts that a bulkhead rejected
 * @param retriesDenied the retries that a budget did not allow
 * @param fallbacks the calls whose answer a fallback stood in for
 * @param cause the commonest cause of the failures that these met, beyond their own rejections; null if there was none
 */
public record GuardedCall(
        String name,
        String client,
        String service,
        String database,
        long opened,
        long notPermitted,
        long bulkheadFull,
        long retriesDenied,
        long fallbacks,
        @Nullable Cause cause) {}
