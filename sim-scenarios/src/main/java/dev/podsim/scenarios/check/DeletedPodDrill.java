package dev.podsim.scenarios.check;

import dev.podsim.Steps;
import dev.podsim.api.core.Pod;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The loss of one pod, as to an eviction or a person. */
final class DeletedPodDrill implements Drill {
    static final String NAME = "deleted-pod";

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public String event() {
        return "A deleted pod";
    }

    @Override
    public List<Conditions> conditions(Bench bench) {
        if (!bench.judgesRequests()) {
            return List.of();
        }
        if (isAlone(bench)) {
            return bench.judgesOutages() ? bench.open(Conditions.USUAL, Conditions.SLOW_START) : List.of();
        }
        // A rollout deletes each of its pods.
        return bench.subject().rolls() ? List.of() : bench.open(Conditions.values());
    }

    private static boolean isAlone(Bench bench) {
        return bench.subject().workload().isScalable() && bench.subject().replicas() == 1;
    }

    @Override
    public Optional<Outcome> run(Bench bench, Conditions conditions) {
        return delete(bench, conditions)
                .map(trial -> isAlone(bench)
                        ? trial.outcome().counting(Fault.ONE_REPLICA, true)
                        : RolloutDrill.ofReplacement(trial, bench, conditions));
    }

    private static Optional<Trial> delete(Bench bench, Conditions conditions) {
        Trial trial = bench.start(bench.busy(conditions));
        if (!trial.isSound()) {
            return Optional.empty();
        }
        Pod pod = trial.pods().get(0);
        trial.perform(Steps.delete(pod.namespace() + "/pod/" + pod.name()));
        trial.recover();
        RolloutDrill.awaitStart(trial, bench);
        trial.rest();
        return Optional.of(trial);
    }

    @Override
    public void observe(Bench bench, Set<Fault> found, Notes notes) {
        if (bench.client() != null && bench.subject().isSingleton()) {
            delete(bench, Conditions.USUAL)
                    .ifPresent(trial -> notes.add(
                            "It is one pod that keeps state, so each restart is an outage: "
                                    + Wording.requests(trial.failed(), bench)
                                    + ". Only you can know whether it can run as several.",
                            false));
        }
    }
}
