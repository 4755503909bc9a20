package dev.podsim.scenarios.check;

import dev.podsim.result.Cause;
import java.util.List;
import java.util.function.Function;

/** What a drill can find, with the causes under which its requests fail and the patches that may cure it. */
@SuppressWarnings("ImmutableEnumChecker") // its lists are immutable, and its functions pure
enum Fault {
    STOPS_EARLY(
            "Pods stop while requests still reach them",
            "Keep serving until routing has caught up.",
            ShutdownRemedies::patches,
            Cause.ROUTED_AFTER_SIGTERM,
            Cause.EXITED_MID_REQUEST,
            Cause.KILLED_AFTER_GRACE),
    READY_EARLY(
            "Pods get requests before they can serve",
            "Let a readiness probe say when a pod can serve.",
            ProbeRemedies::readiness,
            Cause.ROUTED_BEFORE_LISTENING,
            Cause.ROUTED_WHILE_WARMING_UP),
    REGISTERED_LATE(
            "Old pods go before the load balancer has the new ones",
            "Give the load balancer time.",
            ReplicaRemedies::minReadySeconds,
            Cause.NOT_REGISTERED_YET),
    ROLLS_TOO_FAST(
            "A rollout takes pods away before their successors are Ready",
            "Start each new pod first. The old and the new version then run side by side.",
            ReplicaRemedies::surgeFirst,
            Cause.NO_READY_ENDPOINTS,
            Cause.NO_LOCAL_ENDPOINT),
    ROLLOUT_STALLS(
            "A rollout never finishes", "Let an old pod go first.", ReplicaRemedies::stopFirst, "rollout-stalled"),
    ONE_REPLICA(
            "One replica: its loss is an outage",
            "Run a second, if the app allows that.",
            ReplicaRemedies::secondReplica,
            Cause.NO_READY_ENDPOINTS),
    NO_BUDGET(
            "Draining nodes takes every replica at once",
            "Let a disruption budget release one pod at a time.",
            ReplicaRemedies::budget,
            Cause.NO_READY_ENDPOINTS),
    DRAIN_BLOCKED(
            "Its disruption budget blocks every drain",
            "Leave room for one pod to be away.",
            ReplicaRemedies::slack,
            "drain-blocked"),
    ONE_NODE("All replicas run on one node", "Spread them.", ReplicaRemedies::spread, Cause.NO_READY_ENDPOINTS),
    KILLED_STARTING(
            "A probe kills pods that start slowly",
            "Let a startup probe cover the start.",
            ProbeRemedies::startup,
            "killed-by-probe",
            Cause.values()),
    ROUTED_WHILE_HUNG(
            "A pod that stops answering keeps its requests until it is killed",
            "Let a readiness probe take it out. What still fails is the time that a probe needs.",
            ProbeRemedies::readiness,
            Cause.HUNG),
    NEVER_RESTARTED(
            "A hung process is never restarted",
            "Add a liveness probe, and see that it checks nothing but the process itself.",
            ProbeRemedies::liveness,
            "hung",
            Cause.values()),
    CPU_LIMIT("Its CPU limit is too low for its traffic", "Raise the limit.", ResourceRemedies::cpu, Cause.THROTTLED),
    MEMORY_LIMIT(
            "It outgrows its memory limit",
            "Raise the limit.",
            ResourceRemedies::memory,
            "oom-killed",
            Cause.OOM_KILLED,
            Cause.ROUTED_AFTER_CRASH,
            Cause.NO_READY_ENDPOINTS);

    private final String title;
    private final String advice;
    private final Function<Bench, List<Patch>> remedies;
    private final String ownCause;
    private final List<Cause> causes;

    Fault(String title, String advice, Function<Bench, List<Patch>> remedies, Cause... causes) {
        this(title, advice, remedies, "", causes);
    }

    Fault(String title, String advice, Function<Bench, List<Patch>> remedies, String ownCause, Cause... causes) {
        this.title = title;
        this.advice = advice;
        this.remedies = remedies;
        this.ownCause = ownCause;
        this.causes = List.of(causes);
    }

    String title() {
        return title;
    }

    String advice() {
        return advice;
    }

    /** The patches to try, smallest first. */
    List<Patch> remedies(Bench bench) {
        return remedies.apply(bench);
    }

    boolean costs(Cause cause) {
        return causes.contains(cause);
    }

    /** Whether it has one name, whatever its requests fail of. */
    boolean namesItsCause() {
        return !ownCause.isEmpty();
    }

    String cause() {
        return namesItsCause() ? ownCause : causes.get(0).toString();
    }
}
