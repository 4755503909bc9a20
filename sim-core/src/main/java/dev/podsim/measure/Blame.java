package dev.podsim.measure;

import dev.podsim.result.Cause;
import dev.podsim.spec.WorkloadName;
import org.jspecify.annotations.Nullable;

/**
 * Why an attempt failed. It is filled in where the failure happens and allocates nothing; the words are made only for
 * the few failures that are kept as examples.
 */
public final class Blame {
    /** What a failure is laid at: a process, a Service, a database. */
    @FunctionalInterface
    public interface Culprit {
        /** Its part in a failure that has just happened. */
        String explain(Cause cause, double share);

        /** The workload that it is part of, or stands for. */
        default @Nullable WorkloadName workload() {
            return null;
        }

        /** That workload's container. */
        default String container() {
            return "";
        }

        /** Whether it is the caller's own, as a pool is. */
        default boolean belongsToCaller() {
            return false;
        }
    }

    private static final int LONGEST_CHAIN = 100;
    private static final Culprit NOBODY = (cause, share) -> "";

    private static final Hop NO_HOP = Hop.fromOutside(null);

    private Cause cause = Cause.SLOW;
    private Culprit culprit = NOBODY;
    private double share;
    private @Nullable Object caller;
    private @Nullable Hop hop;
    private int ingressStatus;
    private int steps;

    public Cause cause() {
        return cause;
    }

    public void set(Cause cause, Culprit culprit) {
        set(cause, culprit, 0);
    }

    /** {@code share} is how much of the request's time the cause took, where that is known. */
    public void set(Cause cause, Culprit culprit, double share) {
        this.cause = cause;
        this.culprit = culprit;
        this.share = share;
        caller = null;
        hop = null;
        ingressStatus = 0;
        steps = 0;
    }

    public void copy(Blame other) {
        set(other.cause, other.culprit, other.share);
        caller = other.caller;
        hop = other.hop;
        ingressStatus = other.ingressStatus;
    }

    /** Notes that the failure came back through a call that this process made. */
    public void passedOnBy(Object process) {
        caller = process;
    }

    /** Notes that the failure came back over this hop. The first that it crosses is the one that failed. */
    public void crossed(Hop crossed) {
        if (hop == null) {
            hop = crossed;
        }
    }

    Hop hop() {
        return hop == null ? NO_HOP : hop;
    }

    @Nullable
    WorkloadName workload() {
        return culprit.belongsToCaller() ? hop().client() : culprit.workload();
    }

    String container() {
        return culprit.belongsToCaller() ? hop().container() : culprit.container();
    }

    /** Whether it came back through a call. */
    public boolean wasPassedOn() {
        return caller != null;
    }

    /** Notes the HTTP status that the ingress made of it. */
    public void answeredByIngress(int status) {
        ingressStatus = status;
    }

    /** Whether the search for a wait's cause may go one call deeper. Processes can wait for each other in a circle. */
    public boolean mayLookDeeper() {
        return ++steps < LONGEST_CHAIN;
    }

    String explain() {
        return (ingressStatus == 0 ? "" : "the ingress answered " + ingressStatus + ", because ")
                + (caller == null ? "" : caller + " made a call, and ")
                + culprit.explain(cause, share);
    }
}
