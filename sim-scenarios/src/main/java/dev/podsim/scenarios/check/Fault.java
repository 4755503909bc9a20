package dev.podsim.scenarios.check;

import dev.podsim.result.Cause;
import dev.podsim.scenarios.remedy.CloudRemedies;
import dev.podsim.scenarios.remedy.DisruptionRemedies;
import dev.podsim.scenarios.remedy.MeshRemedies;
import dev.podsim.scenarios.remedy.PlacementRemedies;
import dev.podsim.scenarios.remedy.ProbeRemedies;
import dev.podsim.scenarios.remedy.ProposedChange;
import dev.podsim.scenarios.remedy.ReplicaRemedies;
import dev.podsim.scenarios.remedy.ResourceRemedies;
import dev.podsim.scenarios.remedy.RolloutRemedies;
import dev.podsim.scenarios.remedy.ShutdownRemedies;
import dev.podsim.scenarios.remedy.TargetContainer;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** What a drill can find, with the causes under which its requests fail and the catalogue's changes that may cure it. */
@SuppressWarnings("ImmutableEnumChecker") // its lists are immutable, and its functions pure
enum Fault {
    STOPS_EARLY(
            "Pods stop while requests still reach them",
            ShutdownRemedies::sleepOrGrace,
            Cause.ROUTED_AFTER_SIGTERM,
            Cause.EXITED_MID_REQUEST,
            Cause.KILLED_AFTER_GRACE),
    PROXY_STOPS_EARLY(
            "Istio's proxy stops while requests still reach its pod", MeshRemedies::nativeSidecarOf, Cause.PROXY_DOWN),
    READY_EARLY(
            "Pods get requests before they can serve",
            ProbeRemedies::readiness,
            Cause.ROUTED_BEFORE_LISTENING,
            Cause.ROUTED_WHILE_WARMING_UP),
    REGISTERED_LATE(
            "Old pods go before the load balancer has the new ones",
            RolloutRemedies::minReadySeconds,
            Cause.NOT_REGISTERED_YET),
    ROLLS_TOO_FAST(
            "A rollout takes pods away before their successors are Ready",
            RolloutRemedies::surgeFirst,
            Cause.NO_READY_ENDPOINTS,
            Cause.NO_LOCAL_ENDPOINT),
    ROLLOUT_STALLS("A rollout never finishes", RolloutRemedies::stopFirst, "rollout-stalled"),
    ONE_REPLICA("One replica: its loss is an outage", ReplicaRemedies::secondReplica, Cause.NO_READY_ENDPOINTS),
    NO_BUDGET("Draining nodes takes every replica at once", DisruptionRemedies::budget, Cause.NO_READY_ENDPOINTS),
    DRAIN_BLOCKED("Its disruption budget blocks every drain", DisruptionRemedies::oneAtATime, "drain-blocked"),
    ONE_NODE("All replicas run on one node", PlacementRemedies::spreadOverNodes, Cause.NO_READY_ENDPOINTS),
    KILLED_STARTING("A probe kills pods that start slowly", ProbeRemedies::startup, "killed-by-probe", Cause.values()),
    ROUTED_WHILE_HUNG(
            "A pod that stops answering keeps its requests until it is killed", ProbeRemedies::readiness, Cause.HUNG),
    NEVER_RESTARTED("A hung process is never restarted", ProbeRemedies::liveness, "hung", Cause.values()),
    CPU_LIMIT("Its CPU limit is too low for its traffic", ResourceRemedies::cpuLimit, Cause.THROTTLED),
    MEMORY_LIMIT(
            "It outgrows its memory limit",
            ResourceRemedies::memoryLimit,
            "oom-killed",
            Cause.OOM_KILLED,
            Cause.ROUTED_AFTER_CRASH,
            Cause.NO_READY_ENDPOINTS);

    private final String title;
    private final Function<TargetContainer, List<ProposedChange>> remedies;
    private final String ownCause;
    private final List<Cause> causes;

    Fault(String title, Function<TargetContainer, List<ProposedChange>> remedies, Cause... causes) {
        this(title, remedies, "", causes);
    }

    Fault(String title, Function<TargetContainer, List<ProposedChange>> remedies, String ownCause, Cause... causes) {
        this.title = title;
        this.remedies = remedies;
        this.ownCause = ownCause;
        this.causes = List.of(causes);
    }

    String title() {
        return title;
    }

    /** The changes to try, smallest first. Each has one patch. */
    List<ProposedChange> remedies(Bench bench) {
        // A second replica keeps the promise that the budget made.
        List<ProposedChange> first = this == DRAIN_BLOCKED && bench.judgesRequests()
                ? ReplicaRemedies.secondReplica(bench.target())
                : this == REGISTERED_LATE && bench.front() != null
                        ? CloudRemedies.readinessGate(bench.target())
                        : List.of();
        return Stream.concat(first.stream(), remedies.apply(bench.target()).stream())
                .toList();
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
