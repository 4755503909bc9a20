package dev.podsim.scenarios.check;

import dev.podsim.Steps;
import dev.podsim.api.core.Node;
import dev.podsim.api.core.Pod;
import dev.podsim.api.core.Resources;
import dev.podsim.document.Mapping;
import dev.podsim.scenarios.text.Figures;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A node that loses its power. */
final class LostNodeDrill implements Drill {
    private static final Duration NOTICED = Duration.ofSeconds(70);

    /** How full the other nodes are when one has just been added. */
    private static final double CROWDED = 0.85;

    @Override
    public String name() {
        return "lost-node";
    }

    @Override
    public String event() {
        return "Once the loss of that node has been noticed, each further 10 s";
    }

    @Override
    public List<Conditions> conditions(Bench bench) {
        return bench.judgesOutages() && bench.subject().replicas() > 1 ? List.of(Conditions.USUAL) : List.of();
    }

    @Override
    public Optional<Outcome> run(Bench bench, Conditions conditions) {
        Trial trial = bench.start(bench.busy(conditions, NOTICED, bench.rate()));
        if (!trial.isSound()) {
            return Optional.empty();
        }
        trial.perform(Steps.nodeDown(trial.pods().get(0).nodeName()));
        trial.runFor(NOTICED.plusSeconds(10).minus(trial.simulation().now()));
        return Optional.of(trial.outcome().counting(Fault.ONE_NODE, true));
    }

    @Override
    public void observe(Bench bench, Set<Fault> found, Notes notes) {
        if (!bench.judgesRequests()) {
            return;
        }
        Trial trial = bench.start(bench.busy(Conditions.USUAL));
        if (!trial.isSound()) {
            return;
        }
        Pod pod = trial.pods().get(0);
        List<Node> nodes = trial.simulation().cluster().nodes();
        trial.perform(Steps.nodeDown(pod.nodeName()));
        Duration cut = trial.simulation().now();
        trial.runUntil(() -> !trial.pods().get(0).isReady(), NOTICED);
        String until = bench.front() == null
                ? "for " + Figures.time(trial.simulation().now().minus(cut)) + ", which no manifest changes"
                : "until the load balancer's health checks have failed";
        notes.add(
                "A dead node keeps its share of the traffic " + until + ": " + Wording.requests(trial.failed(), bench)
                        + ".",
                false);
        if (bench.subject().replicas() > 1 && !found.contains(Fault.ONE_NODE) && crowdsOntoOneNode(bench, nodes)) {
            notes.add(
                    "Beside nodes that are " + Math.round(100 * CROWDED)
                            + "% full, all its replicas land on one empty node."
                            + " topologySpreadConstraints would keep them apart.",
                    false);
        }
    }

    private static boolean crowdsOntoOneNode(Bench bench, List<Node> nodes) {
        List<Mapping> fillers =
                nodes.stream().skip(1).map(LostNodeDrill::filler).toList();
        Trial trial = bench.start(bench.quiet(Conditions.USUAL).apply(fillers));
        return trial.isSound()
                && trial.pods().stream().map(Pod::nodeName).distinct().count() == 1;
    }

    private static Mapping filler(Node node) {
        Resources room = node.status().allocatable();
        Mapping requests = Mapping.of(
                "cpu", (long) (room.cpuMillis() * CROWDED) + "m", "memory", (long) (room.memoryBytes() * CROWDED));
        Mapping container =
                Mapping.of("name", "filler", "image", "filler", "resources", Mapping.of("requests", requests));
        return Mapping.of(
                "apiVersion",
                "v1",
                "kind",
                "Pod",
                "metadata",
                Mapping.of("name", node.name(), "namespace", "kube-node-lease"),
                "spec",
                Mapping.of("nodeName", node.name(), "containers", List.of(container)));
    }
}
