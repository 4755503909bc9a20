package dev.podsim.scenarios.check;

import dev.podsim.Steps;
import dev.podsim.api.core.Pod;
import dev.podsim.kubectl.Drain;
import dev.podsim.scenarios.remedy.Subject;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** An upgrade or a scale-down that drains the nodes of a workload's pods at the same time. */
final class DrainDrill implements Drill {
    @Override
    public String name() {
        return "drain";
    }

    @Override
    public String event() {
        return "Draining its nodes at once";
    }

    @Override
    public List<Conditions> conditions(Bench bench) {
        Subject subject = bench.subject();
        if (!subject.workload().isScalable() || subject.sharesBudget()) {
            return List.of();
        }
        if (judgesOutages(bench)) {
            return bench.open(Conditions.USUAL, Conditions.SLOW_START);
        }
        return subject.budgets().isEmpty() ? List.of() : List.of(Conditions.USUAL);
    }

    private static boolean judgesOutages(Bench bench) {
        return bench.judgesOutages() && bench.subject().replicas() > 1;
    }

    @Override
    public Optional<Outcome> run(Bench bench, Conditions conditions) {
        Trial trial = bench.start(judgesOutages(bench) ? bench.busy(conditions) : bench.quiet(conditions));
        if (!trial.isSound()) {
            return Optional.empty();
        }
        List<String> nodes = trial.pods().stream()
                .map(Pod::nodeName)
                .distinct()
                .limit(trial.simulation().cluster().nodes().size() / 2)
                .toList();
        nodes.forEach(node -> trial.perform(Steps.cordon(node)));
        nodes.forEach(node ->
                trial.perform(Steps.drain(node, Drain.Option.IGNORE_DAEMONSETS, Drain.Option.DELETE_EMPTYDIR_DATA)));
        Set<String> drained = new HashSet<>(nodes);
        boolean finished = trial.runUntil(
                () -> trial.isWhole() && trial.pods().stream().noneMatch(pod -> drained.contains(pod.nodeName())),
                Patience.toReplaceAPod(bench));
        // Pods that find no room say more of this cluster than of the manifests.
        boolean placed = trial.pods().stream().allMatch(Pod::isBound);
        trial.rest();
        return Optional.of(trial.outcome()
                .counting(Fault.NO_BUDGET, placed)
                .seeing(Fault.DRAIN_BLOCKED, !finished && trial.isWhole()));
    }

    @Override
    public void observe(Bench bench, Set<Fault> found, Notes notes) {
        if (bench.subject().sharesBudget()) {
            notes.add("Not drained: its disruption budget covers other workloads too. Try that in a scenario.", true);
        }
    }
}
