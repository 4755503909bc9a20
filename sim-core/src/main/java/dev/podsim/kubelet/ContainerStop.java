package dev.podsim.kubelet;

import dev.podsim.engine.Durations;
import dev.podsim.engine.EventQueue;
import dev.podsim.engine.Timer;
import dev.podsim.workload.AppProcess;
import dev.podsim.workload.StopReason;

/**
 * Stops one process: its preStop hook, for a sidecar the wait for its turn, SIGTERM, and SIGKILL. Hook and wait spend
 * the grace period, in whole seconds, but 2 s always follow SIGTERM.
 */
final class ContainerStop extends Timer {
    private static final long LEAST_AFTER_SIGTERM = 2 * Durations.SECOND;

    private enum Stage {
        HOOK,
        TURN,
        SIGNALLED
    }

    private final PodWorker pod;
    private final ManagedContainer container;
    private final AppProcess process;
    private final StopReason reason;
    private final EventQueue queue;
    private Stage stage = Stage.HOOK;
    private long stageBegan;
    private long left;

    ContainerStop(PodWorker pod, ManagedContainer container, AppProcess process, int graceSeconds, StopReason reason) {
        this.pod = pod;
        this.container = container;
        this.process = process;
        this.reason = reason;
        queue = pod.queue();
        stageBegan = queue.now();
        left = graceSeconds * Durations.SECOND;
        long hook = Hooks.duration(container.spec().preStop(), process.app().preStop(), pod.random());
        queue.scheduleAfter(this, Math.min(hook, left));
    }

    void signalIfItsTurn() {
        if (stage == Stage.TURN && !pod.mustOutliveOthers(container)) {
            signal();
        }
    }

    void cancel() {
        queue.cancel(this);
    }

    @Override
    protected void fire() {
        switch (stage) {
            case HOOK -> {
                enter(Stage.TURN);
                queue.scheduleAfter(this, left);
                signalIfItsTurn();
            }
            case TURN -> signal();
            case SIGNALLED -> process.kill();
        }
    }

    private void signal() {
        enter(Stage.SIGNALLED);
        queue.scheduleAfter(this, Math.max(left, LEAST_AFTER_SIGTERM));
        process.terminate(reason);
    }

    private void enter(Stage next) {
        left = Math.max(0, left - Durations.wholeSeconds(queue.now() - stageBegan));
        stageBegan = queue.now();
        stage = next;
    }
}
