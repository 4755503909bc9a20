package dev.podsim.scenarios.check;

import dev.podsim.api.apps.Deployment;
import dev.podsim.api.apps.ReplicationController;
import dev.podsim.api.apps.Workload;
import dev.podsim.api.core.Node;
import dev.podsim.api.keda.ScaledObject;
import dev.podsim.document.Mapping;
import dev.podsim.document.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Patches that decide how many pods there are, where, and how many may be away. */
final class ReplicaRemedies {
    private static final Value NULL = Value.of(null);

    private ReplicaRemedies() {}

    static List<Patch> surgeFirst(Bench bench) {
        return List.of(
                rollingUpdate(bench, Mapping.of("maxUnavailable", 0)),
                rollingUpdate(bench, Mapping.of("maxSurge", 1, "maxUnavailable", 0)));
    }

    static List<Patch> stopFirst(Bench bench) {
        return List.of(rollingUpdate(bench, Mapping.of("maxSurge", 0, "maxUnavailable", 1)));
    }

    private static Patch rollingUpdate(Bench bench, Mapping bounds) {
        Workload workload = bench.subject().workload();
        boolean recreates = workload instanceof Deployment deployment
                && deployment.rollout().recreate();
        return Patch.of(
                bench.subject().manifest(),
                Mapping.of(
                        workload instanceof Deployment ? "strategy" : "updateStrategy",
                        Mapping.of("type", recreates ? "RollingUpdate" : null, "rollingUpdate", bounds)));
    }

    static List<Patch> minReadySeconds(Bench bench) {
        return Stream.of(15, 30, 60, 120)
                .map(seconds -> Patch.of(bench.subject().manifest(), Mapping.of("minReadySeconds", seconds)))
                .toList();
    }

    static List<Patch> secondReplica(Bench bench) {
        Subject subject = bench.subject();
        if (subject.replicas() != 1 || subject.isSingleton()) {
            return List.of();
        }
        return List.of(subject.scaler()
                .map(scaler -> Patch.of(
                        scaler,
                        Mapping.of(scaler.object() instanceof ScaledObject ? "minReplicaCount" : "minReplicas", 2)))
                .orElse(Patch.of(subject.manifest(), Mapping.of("replicas", 2))));
    }

    /** Tightens the budget that it has, or adds one. */
    static List<Patch> budget(Bench bench) {
        Subject subject = bench.subject();
        if (!subject.budgets().isEmpty() || subject.budgetName() == null) {
            return oneAtATime(subject);
        }
        Mapping written = subject.manifest().document();
        Mapping selector = subject.workload() instanceof ReplicationController
                ? Mapping.of("matchLabels", subject.workload().spec().document().get("selector"))
                : written.mapping("spec", "selector");
        return List.of(Patch.creating(Mapping.of(
                "apiVersion",
                "policy/v1",
                "kind",
                "PodDisruptionBudget",
                "metadata",
                Mapping.of(
                        "name",
                        subject.budgetName(),
                        "namespace",
                        written.mapping("metadata").get("namespace")),
                "spec",
                Mapping.of("maxUnavailable", 1, "selector", selector))));
    }

    /** A second replica keeps the promise that the budget made. */
    static List<Patch> slack(Bench bench) {
        List<Patch> patches = new ArrayList<>(bench.judgesRequests() ? secondReplica(bench) : List.of());
        patches.addAll(oneAtATime(bench.subject()));
        return patches;
    }

    private static List<Patch> oneAtATime(Subject subject) {
        return subject.budgets().stream()
                .map(budget -> Patch.of(
                        budget,
                        (budget.document().mapping("spec").has("minAvailable")
                                        ? Mapping.of("minAvailable", NULL)
                                        : Mapping.EMPTY)
                                .with("maxUnavailable", 1)))
                .toList();
    }

    static List<Patch> spread(Bench bench) {
        Mapping pods =
                Mapping.of("matchLabels", bench.subject().workload().template().labels());
        return Stream.of("ScheduleAnyway", "DoNotSchedule")
                .map(otherwise -> Mapping.of(
                        "maxSkew",
                        1,
                        "topologyKey",
                        Node.HOSTNAME_LABEL,
                        "whenUnsatisfiable",
                        otherwise,
                        "labelSelector",
                        pods))
                .map(constraint -> Templates.pod(bench, Mapping.of("topologySpreadConstraints", List.of(constraint))))
                .toList();
    }
}
