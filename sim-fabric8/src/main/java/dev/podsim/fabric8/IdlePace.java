package dev.podsim.fabric8;

import dev.podsim.Simulation;
import dev.podsim.server.Pace;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Follows the wall clock while the clients are at work, and jumps from event to event while they are idle. It jumps only
 * if there is something to wait for: a {@link Wait}, or a cluster that has work pending. All calls need the server's lock.
 */
final class IdlePace implements Pace {
    private static final Duration TICK = Duration.ofMillis(1);

    /** Time for an event to reach a client's thread, or for a response to. */
    private static final Duration SETTLE = Duration.ofMillis(2);

    /** After this much silence, threads that are still at work are taken to be another test's. */
    private static final Duration SILENCE = Duration.ofMillis(300);

    /** A pod that never starts must not use up the run while no one is waiting for it. */
    private static final Duration FARTHEST_UNASKED = Duration.ofDays(1);

    private final BooleanSupplier computing;
    private @Nullable Simulation simulation;
    private @Nullable Wait wait;
    private Duration lastTick = Duration.ZERO;
    private Duration lastLook = Duration.ZERO;
    private int idleLooks;
    private long pendingAsOf = -1;
    private boolean pending;

    IdlePace(BooleanSupplier computing) {
        this.computing = computing;
    }

    /** Until it knows its simulation, time stands still. */
    void follow(Simulation served) {
        simulation = served;
    }

    void begin(Wait next) {
        if (wait != null && !wait.outcome().isDone()) {
            throw new IllegalStateException("another thread is running this cluster already");
        }
        wait = next;
    }

    @Override
    public Duration limit(Moment moment) {
        Duration passed = moment.served().minus(lastTick).truncatedTo(ChronoUnit.MILLIS);
        lastTick = lastTick.plus(passed);
        if (simulation == null) {
            return moment.now();
        }
        boolean idle = isIdle(moment);
        Duration steady = moment.now().plus(passed);
        if (wait != null && !wait.outcome().isDone()) {
            return wait.limit(moment, idle, steady);
        }
        Duration next = moment.nextEvent();
        boolean jumps = idle
                && next.compareTo(FARTHEST_UNASKED) < 0
                && next.compareTo(simulation.scenario().duration()) < 0
                && hasPendingWork(simulation);
        return jumps ? next : steady;
    }

    /** It takes two looks, since work that passes from thread to thread may hide from one. */
    private boolean isIdle(Moment moment) {
        if (moment.openRequests() > 0 || moment.quiet().compareTo(SETTLE) < 0) {
            idleLooks = 0;
            return false;
        }
        if (moment.served().minus(lastLook).compareTo(TICK) >= 0) {
            lastLook = moment.served();
            idleLooks = computing.getAsBoolean() ? 0 : Math.min(2, idleLooks + 1);
        }
        return idleLooks == 2 || moment.quiet().compareTo(SILENCE) >= 0;
    }

    private boolean hasPendingWork(Simulation served) {
        if (pendingAsOf != served.api().resourceVersion()) {
            pendingAsOf = served.api().resourceVersion();
            pending = !served.pending().isEmpty();
        }
        return pending;
    }
}
