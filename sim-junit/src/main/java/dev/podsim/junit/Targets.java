package dev.podsim.junit;

import dev.podsim.Scenario;
import dev.podsim.Steps;
import dev.podsim.api.meta.ObjectKey;
import dev.podsim.api.meta.Selector;
import dev.podsim.document.Field;
import dev.podsim.document.Mapping;
import dev.podsim.kubectl.Drain;
import dev.podsim.spec.Action;
import dev.podsim.spec.WorkloadName;
import java.util.ArrayList;
import java.util.List;

/** What a scenario has at t=0 that a fault can strike, or traffic can be sent to. */
final class Targets {
    private static final List<String> WORKLOADS = List.of("Deployment", "StatefulSet", "DaemonSet");

    private final List<String> nodes = new ArrayList<>();
    private final List<String> workloads = new ArrayList<>();
    private final List<String> selectors = new ArrayList<>();
    private final List<String> services = new ArrayList<>();

    Targets(Scenario scenario) {
        scenario.start().watch(event -> note(event.object()));
    }

    private void note(Mapping object) {
        String kind = object.text("kind");
        String name = object.mapping("metadata").text("name");
        String namespace = object.mapping("metadata").text("namespace");
        Mapping spec = object.mapping("spec");
        if (kind.equals("Node")) {
            nodes.add(name);
        } else if (WORKLOADS.contains(kind)) {
            workloads.add(new WorkloadName(kind, new ObjectKey(namespace, name)).toString());
            selectors.add(Field.decode(spec.mapping("selector"), "selector", Selector::decode) + " -n " + namespace);
        } else if (kind.equals("Service") && !spec.mapping("selector").isEmpty()) {
            spec.sequence("ports").mappings().stream()
                    .filter(port -> List.of("", "TCP").contains(port.text("protocol")))
                    .forEach(port -> services.add(namespace + "/" + name + ":" + port.get("port")));
        }
    }

    List<String> services() {
        return services;
    }

    List<Action> actions(Fault fault) {
        return switch (fault) {
            case ROLLOUT -> workloads.stream().map(Steps::rolloutRestart).toList();
            case CRASH -> selectors.stream().map(Steps::crash).toList();
            case HANG -> selectors.stream().map(Steps::hang).toList();
            case NODE_DOWN -> nodes.stream().map(Steps::nodeDown).toList();
            case DRAIN ->
                nodes.stream()
                        .map(node ->
                                Steps.drain(node, Drain.Option.IGNORE_DAEMONSETS, Drain.Option.DELETE_EMPTYDIR_DATA))
                        .toList();
        };
    }
}
