package dev.podsim.run;

import dev.podsim.api.core.Container;
import dev.podsim.api.core.Probe;
import dev.podsim.engine.Durations;
import dev.podsim.result.Assumption;
import dev.podsim.result.Omission;
import dev.podsim.spec.App;
import dev.podsim.spec.Call;
import dev.podsim.spec.ClientPolicy;
import dev.podsim.spec.ScenarioSpec;
import dev.podsim.spec.Traffic;
import dev.podsim.spec.WorkloadName;
import dev.podsim.workload.JvmFlags;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** What a run guessed or left out about the programs in its containers: their health checks, heaps and servers. */
final class RuntimeCaveats {
    private static final long SPRING_BOOT_DRAIN = 30 * Durations.SECOND;
    private static final long ONE_CORE = 1000;

    private RuntimeCaveats() {}

    static List<Assumption> assumed(List<StartedContainers.Started> containers) {
        List<Assumption> found = new ArrayList<>();
        Map<String, WorkloadName> consumers = new HashMap<>();
        for (StartedContainers.Started started : containers) {
            String queue = started.app().consumes();
            WorkloadName first = queue.isEmpty() ? null : consumers.putIfAbsent(queue, started.workload());
            if (first != null && !first.equals(started.workload())) {
                found.add(new Assumption(
                        "queue " + queue, "has one consumer group, so each message reaches one workload"));
            }
            for (String guess :
                    List.of(probes(started.container(), started.app()), heap(started.container(), started.app()))) {
                if (!guess.isEmpty()) {
                    found.add(new Assumption(started.describe(), guess));
                }
            }
        }
        return found;
    }

    /** The habits of a preset's server that the model lacks, where the run's clients would meet them. */
    static List<Omission> notModelled(List<StartedContainers.Started> containers, ScenarioSpec spec) {
        List<ClientPolicy> clients = Stream.concat(
                        spec.traffic().stream().map(Traffic::client),
                        containers.stream()
                                .flatMap(started -> started.app().calls().stream())
                                .filter(call -> !(call.target() instanceof Call.Pool))
                                .map(Call::client))
                .toList();
        List<Omission> found = new ArrayList<>();
        for (StartedContainers.Started started : containers) {
            for (String effect : habits(presetOf(started, spec), started, clients)) {
                found.add(new Omission(started.describe(), "", effect));
            }
        }
        return found;
    }

    /** An entry of {@code health} says what a probe checks, so nothing is guessed about it. */
    private static String probes(Container container, App app) {
        List<String> guessed = new ArrayList<>(0);
        for (Probe.Type type : Probe.Type.values()) {
            Probe probe = container.probe(type);
            String name = type.name().toLowerCase(Locale.ROOT);
            if (probe != null
                    && (probe.handler() == Probe.Handler.exec || probe.handler() == Probe.Handler.grpc)
                    && !app.health().containsKey(name)) {
                guessed.add(name + ": []");
            }
        }
        return guessed.isEmpty()
                ? ""
                : "an exec or grpc probe passes whenever an HTTP probe would. If that is so, say health: {"
                        + String.join(", ", guessed) + "} in apps";
    }

    private static String heap(Container container, App app) {
        App.Heap heap = app.memory().heap();
        long limit = container.limits().memoryBytes();
        if (heap == null ? limit == 0 : heap.maxBytes() >= 0 || heap.maxShare() >= 0) {
            return "";
        }
        JvmFlags flags = JvmFlags.of(container);
        if (heap == null) {
            return flags.maxHeap(limit) < limit
                    ? ""
                    : "its JVM's heap never grows, though its flags let it fill the memory limit. Set memory.heap in apps";
        }
        if (!flags.sizesHeap()) {
            return "its heap grows to 25% of the memory that it sees, since the manifest has no JVM flag for it."
                    + " Set memory.heap.max in apps";
        }
        return flags.byConvention().isEmpty()
                ? ""
                : "its entry point passes " + String.join(" and ", flags.byConvention())
                        + " to the JVM. Set memory.heap.max in apps, or use JAVA_TOOL_OPTIONS";
    }

    private static String presetOf(StartedContainers.Started started, ScenarioSpec spec) {
        Container container = started.container();
        return spec.apps().stream()
                .filter(rule -> rule.written().has("preset")
                        && rule.matches(started.workload(), container.name(), container.image()))
                .map(rule -> rule.written().text("preset"))
                .reduce("", (earlier, later) -> later);
    }

    private static List<String> habits(String preset, StartedContainers.Started started, List<ClientPolicy> clients) {
        List<String> found = new ArrayList<>(0);
        long cpuLimit = started.container().limits().cpuMillis();
        boolean works = started.served() || !started.app().consumes().isEmpty();
        if (preset.equals("node") && works && (cpuLimit == 0 || cpuLimit > ONE_CORE)) {
            found.add("its requests may use several cores, where Node runs JavaScript on one");
        }
        if (preset.equals("spring-boot") && started.served()) {
            if (clients.stream()
                    .map(ClientPolicy::connections)
                    .anyMatch(connections -> connections.keepAlive() > 0 && !connections.multiplex())) {
                found.add("a keep-alive connection carries any number of requests, where Tomcat closes it after 100");
            }
            if (started.ended()
                    && started.app().onSigterm() == App.OnSigterm.DRAIN
                    && clients.stream().anyMatch(client -> client.timeout() > SPRING_BOOT_DRAIN)) {
                found.add("it drains until its grace period ends, where Spring Boot stops waiting after 30s");
            }
        }
        return found;
    }
}
