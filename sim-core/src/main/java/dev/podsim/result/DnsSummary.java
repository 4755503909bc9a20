package dev.podsim.result;

import java.io.Serializable;

/**
 * The lookups of a run with {@code cluster.dns}, from t=0.
 *
 * @param lookups those that a resolver began
 * @param cached the connections that needed none, because their client remembered the outcome of an earlier one
 * @param queries the A and AAAA queries that were sent to the cluster's DNS, repeated ones included
 * @param forwarded those of them that its cache could not answer, and that it passed on to a server outside
 * @param stalled the lookups in which a query ran into the resolver's timeout
 * @param failed the lookups that gave no address
 */
public record DnsSummary(long lookups, long cached, long queries, long forwarded, long stalled, long failed)
        implements Serializable {}
