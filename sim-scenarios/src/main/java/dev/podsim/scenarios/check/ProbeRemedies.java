package dev.podsim.scenarios.check;

import dev.podsim.api.core.PortRef;
import dev.podsim.api.core.Probe;
import dev.podsim.document.Mapping;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Patches that add a probe. Each asks what another probe asks, or the port that the Service names. */
final class ProbeRemedies {
    private static final int STARTUP_PERIOD = 5;
    private static final List<Integer> STARTUP_TRIES = List.of(24, 60, 180);

    private ProbeRemedies() {}

    static List<Patch> readiness(Bench bench) {
        Description.Client client = bench.client();
        if (client == null || bench.container().readinessProbe() != null) {
            return List.of();
        }
        PortRef port = client.entrance().port().targetPort();
        Mapping handler = deepHandler(bench)
                .orElse(Mapping.of(
                        "tcpSocket", Mapping.of("port", port.name().isEmpty() ? port.number() : port.name())));
        return Stream.of(5, 2, 1)
                .map(period -> Templates.inContainer(
                        bench, Mapping.of("readinessProbe", handler.with("periodSeconds", period))))
                .toList();
    }

    static List<Patch> startup(Bench bench) {
        Probe present = bench.container().startupProbe();
        return STARTUP_TRIES.stream()
                .map(tries -> present == null
                        ? startupProbe(handlerOf(bench, Probe.Type.Liveness), tries)
                        : Mapping.of("failureThreshold", 1 + (tries * STARTUP_PERIOD - 1) / present.periodSeconds()))
                .filter(probe -> present != null || bench.container().livenessProbe() != null)
                .map(probe -> Templates.inContainer(bench, Mapping.of("startupProbe", probe)))
                .toList();
    }

    /** With a startup probe, or the new liveness probe would kill a slow start. */
    static List<Patch> liveness(Bench bench) {
        return deepHandler(bench)
                .filter(handler -> bench.container().livenessProbe() == null)
                .map(handler -> Mapping.of(
                        "livenessProbe",
                        handler,
                        "startupProbe",
                        bench.container().startupProbe() == null ? startupProbe(handler, STARTUP_TRIES.get(0)) : null))
                .map(probes -> Templates.inContainer(bench, probes))
                .stream()
                .toList();
    }

    /** Whether there is a probe to copy that a hung process fails. */
    static boolean noticesHangs(Bench bench) {
        return deepHandler(bench).isPresent();
    }

    private static Mapping startupProbe(Mapping handler, int tries) {
        return handler.with("periodSeconds", STARTUP_PERIOD).with("failureThreshold", tries);
    }

    /** One that needs an answer from the process. The kernel accepts a connection for a hung one too. */
    private static Optional<Mapping> deepHandler(Bench bench) {
        return Stream.of(Probe.Type.values())
                .filter(type -> {
                    Probe probe = bench.container().probe(type);
                    return probe != null && probe.handler() != Probe.Handler.tcpSocket;
                })
                .findFirst()
                .map(type -> handlerOf(bench, type));
    }

    /** What a probe asks and how long it waits, as written: without the API server's defaults. */
    private static Mapping handlerOf(Bench bench, Probe.Type type) {
        Mapping pod = bench.subject().manifest().document().mapping("spec", "template", "spec");
        return Stream.of("containers", "initContainers")
                .flatMap(list -> pod.sequence(list).mappings().stream())
                .filter(container ->
                        container.text("name").equals(bench.container().name()))
                .map(container -> container.mapping(type.field()).withoutNulls())
                .findFirst()
                .orElseThrow()
                .without(
                        "initialDelaySeconds",
                        "periodSeconds",
                        "successThreshold",
                        "failureThreshold",
                        "terminationGracePeriodSeconds");
    }
}
