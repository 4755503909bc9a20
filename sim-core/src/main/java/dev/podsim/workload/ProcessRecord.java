package dev.podsim.workload;

import dev.podsim.api.core.Container;
import dev.podsim.api.core.Probe;
import dev.podsim.engine.Durations;
import dev.podsim.measure.Blame;
import dev.podsim.result.Cause;
import dev.podsim.result.StoryLine;
import dev.podsim.spec.WorkloadName;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What has happened to a process. It tells the story, and explains the failures that its life and death cause. */
public final class ProcessRecord implements Blame.Culprit {
    private final Sandbox sandbox;
    private final Container container;
    private final long startedAt;
    private long hungAt = Durations.NEVER;
    private long closedAt = Durations.NEVER;
    private long endedAt = Durations.NEVER;
    private @Nullable StopReason stopReason;
    private @Nullable Ending ending;
    private int exitCode;
    /** The run before it, whose readiness a node may still be going by. */
    private @Nullable ProcessRecord predecessor;

    ProcessRecord(Sandbox sandbox, Container container) {
        this.sandbox = sandbox;
        this.container = container;
        startedAt = now();
    }

    public long startedAt() {
        return startedAt;
    }

    /** {@link Durations#NEVER} while it runs. */
    public long endedAt() {
        return endedAt;
    }

    public int exitCode() {
        return exitCode;
    }

    public boolean vanished() {
        return ending == Ending.POWER_CUT;
    }

    public boolean wasOomKilled() {
        return ending != null && ending.isOom();
    }

    void follows(ProcessRecord earlier) {
        earlier.predecessor = null;
        predecessor = earlier;
        sandbox.meter().restarted();
        tell(true, "a container was started again", () -> "was started again");
    }

    void signalled(StopReason reason) {
        stopReason = reason;
    }

    void hung() {
        hungAt = now();
        tell(true, "a process hung", () -> "hangs");
    }

    void closedPort() {
        closedAt = now();
        tell(false, "a process closed its port on SIGTERM", () -> "closed its port on SIGTERM");
    }

    void ignoredSignal() {
        tell(false, "a process ignored SIGTERM", () -> "ignored SIGTERM");
    }

    void ended(Ending how, int code) {
        ending = how;
        exitCode = code;
        endedAt = now();
        boolean orderly = how == Ending.SIGTERM || code == 0;
        // An init container that succeeds, and a drain with nothing to finish, are not worth a line.
        // Nor is each of a node's processes, when they all go at once.
        if (how != Ending.POWER_CUT && (!orderly || (container.role() != Container.Role.INIT && closedAt != endedAt))) {
            tell(!orderly, "a process " + how, () -> how + " (code " + code + ")");
        }
        closedAt = Math.min(closedAt, endedAt);
    }

    /** Why the requests that it held are lost. */
    Cause causeOfReset() {
        Cause imposed = imposedCause();
        if (imposed != null) {
            return imposed;
        }
        if (hungAt != Durations.NEVER) {
            return Cause.HUNG;
        }
        return ending == Ending.SIGKILL
                ? Cause.KILLED_AFTER_GRACE
                : ending == Ending.SIGTERM ? Cause.EXITED_MID_REQUEST : Cause.CRASHED;
    }

    /** What ended or stopped this run or, while it starts, the one before; null if that was only asked of it. */
    @Nullable
    Cause mishap() {
        if (closedAt == Durations.NEVER && hungAt == Durations.NEVER) {
            return predecessor == null ? null : predecessor.mishap();
        }
        boolean orderly =
                imposedCause() == null && hungAt == Durations.NEVER && (ending == null || ending.isAskedFor());
        return orderly ? null : causeOfReset();
    }

    void blameClosedPort(Blame blame) {
        if (closedAt == Durations.NEVER) {
            blameStart(Cause.ROUTED_BEFORE_LISTENING, blame);
            return;
        }
        Cause imposed = imposedCause();
        boolean askedFor = ending == null || ending.isAskedFor();
        blame.set(imposed != null ? imposed : askedFor ? Cause.ROUTED_AFTER_SIGTERM : Cause.ROUTED_AFTER_CRASH, this);
    }

    /** For a request that came too early. Behind a probe that would have held it back, it was meant for the last run. */
    void blameStart(Cause cause, Blame blame) {
        if (predecessor != null
                && (guards(container.readinessProbe(), cause) || guards(container.startupProbe(), cause))) {
            predecessor.blameClosedPort(blame);
        } else {
            blame.set(cause, this);
        }
    }

    private static boolean guards(@Nullable Probe probe, Cause cause) {
        return probe != null && (cause == Cause.ROUTED_BEFORE_LISTENING || probe.handler() != Probe.Handler.tcpSocket);
    }

    private @Nullable Cause imposedCause() {
        if (ending == Ending.POWER_CUT) {
            return Cause.NODE_DOWN;
        }
        if (wasOomKilled()) {
            return Cause.OOM_KILLED;
        }
        return stopReason == StopReason.PROBE
                ? Cause.KILLED_BY_PROBE
                : stopReason == StopReason.EVICTION ? Cause.EVICTED : null;
    }

    @Override
    public String explain(Cause cause, double share) {
        return this + " "
                + switch (cause) {
                    case ROUTED_BEFORE_LISTENING -> "started at " + time(startedAt) + ", and was not listening yet";
                    case ROUTED_WHILE_WARMING_UP -> "started at " + time(startedAt) + ", and still answered 503";
                    case ROUTED_AFTER_SIGTERM ->
                        "stopped listening at " + time(closedAt) + " after SIGTERM, and was still routed to";
                    case ROUTED_AFTER_CRASH -> fate() + " with code " + exitCode + ", and was still routed to";
                    case HUNG -> "had hung since " + time(hungAt);
                    case KILLED_BY_PROBE -> "failed its probe, and " + fate();
                    case EVICTED -> "was evicted, and " + fate();
                    case NODE_DOWN ->
                        "was on " + sandbox.machine().name() + ", which went down at " + time(sandbox.poweredOffAt());
                    case PROXY_DOWN -> "had no mesh proxy listening beside it";
                    case APP_ERROR -> "answered 500";
                    case OOM_KILLED -> fate();
                    default -> fate() + " with the request in flight";
                };
    }

    private String fate() {
        return ending == null ? "closed its port at " + time(closedAt) : ending + " at " + time(endedAt);
    }

    private void tell(boolean trouble, String topic, Supplier<String> what) {
        sandbox.runtime()
                .story
                .tell(
                        trouble ? StoryLine.Tone.TROUBLE : StoryLine.Tone.NORMAL,
                        sandbox.meter(),
                        topic,
                        () -> this + " " + what.get());
    }

    private String time(long time) {
        return sandbox.runtime().calendar.describe(time);
    }

    private long now() {
        return sandbox.runtime().queue.now();
    }

    @Override
    public String toString() {
        return sandbox.nameOf(container);
    }

    @Override
    public @Nullable WorkloadName workload() {
        return sandbox.meter().name();
    }

    @Override
    public String container() {
        return container.name();
    }
}
