package dev.podsim.workload;

import dev.podsim.api.meta.Quantity;
import dev.podsim.engine.Durations;
import dev.podsim.measure.Blame;
import dev.podsim.network.Request;
import dev.podsim.result.Cause;
import dev.podsim.spec.WorkloadName;
import org.jspecify.annotations.Nullable;

/** Finds out what a process's requests are waiting for, down to the root: its quota, its load, or what it calls. */
final class Slowness implements Blame.Culprit {
    /** What takes this share of a request's time is to blame for it. */
    private static final double SIGNIFICANT = 1.0 / 3;

    private final AppServer server;

    Slowness(AppServer server) {
        this.server = server;
    }

    void blameWait(Job job, Blame blame) {
        if (server.process.isHung()) {
            blame.set(Cause.HUNG, server.process.record());
            return;
        }
        long now = server.queue.now();
        double elapsed = (double) Math.max(1, now - job.arrivedAt);
        double throttled = (server.cpu.throttledNanos() - job.throttledAtArrival) / elapsed;
        double queued = (Math.min(now, job.startedAt) - job.arrivedAt) / elapsed;
        boolean started = job.startedAt != Durations.NEVER;
        double stretched = started ? Math.max(0, Math.min(now, job.cpuDoneAt) - job.cpuDueAt) / elapsed : 0;
        // A request that queued is as late as those that held the threads.
        Job pacesetter = !started || queued >= SIGNIFICANT ? server.oldest() : job;
        Request call = pacesetter == null ? null : pacesetter.call;
        if (throttled >= SIGNIFICANT) {
            blame.set(Cause.THROTTLED, this, throttled);
        } else if (call != null && stretched < SIGNIFICANT && blame.mayLookDeeper()) {
            call.blameWait(blame);
            blame.passedOnBy(server.process);
        } else {
            Cause crowded = server.cpu.isStarved() ? Cause.CPU_STARVED : Cause.OVERLOADED;
            blame.set(!started || queued + stretched >= SIGNIFICANT ? crowded : Cause.SLOW, this);
        }
    }

    /** Says why the queue is full. */
    void blameBacklog(Blame blame) {
        Job oldest = server.oldest();
        if (oldest != null) {
            blameWait(oldest, blame);
        }
        if (oldest == null || (blame.cause() == Cause.SLOW && oldest.call == null)) {
            blame.set(Cause.OVERLOADED, this);
        }
    }

    @Override
    public String explain(Cause cause, double share) {
        return server.process + " "
                + switch (cause) {
                    case THROTTLED ->
                        "was throttled for " + Math.round(100 * share) + "% of its wait, by its CPU limit of "
                                + Quantity.ofMillis(server.cpu.limitMillis()) + ", at a cpu.perRequest of "
                                + server.app.cpu().perRequest();
                    case CPU_STARVED -> {
                        long request = server.process.container().requests().cpuMillis();
                        yield "was waiting for a core on "
                                + server.process.sandbox().machine().name() + ", with "
                                + (request == 0 ? "no CPU request" : "a CPU request of " + Quantity.ofMillis(request));
                    }
                    case OVERLOADED ->
                        "had " + server.busy() + " of its " + server.app.threads() + " threads busy, and "
                                + server.waiting() + " more requests waiting";
                    default -> "was still working on it";
                };
    }

    @Override
    public @Nullable WorkloadName workload() {
        return server.process.record().workload();
    }

    @Override
    public String container() {
        return server.process.record().container();
    }
}
