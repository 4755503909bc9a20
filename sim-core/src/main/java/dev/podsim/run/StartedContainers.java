package dev.podsim.run;

import dev.podsim.api.core.Container;
import dev.podsim.api.core.Hook;
import dev.podsim.api.core.Probe;
import dev.podsim.measure.WorkloadMeter;
import dev.podsim.spec.App;
import dev.podsim.spec.WorkloadName;
import dev.podsim.workload.AppProcess;
import dev.podsim.workload.ContainerRuntime;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Keeps one example of each container that has had a process, however many pods ran it. */
final class StartedContainers {
    /** {@code ended} says whether any of its processes has. */
    record Started(WorkloadName workload, Container container, App app, boolean ended) {}

    private record Key(
            WorkloadMeter workload,
            String name,
            String image,
            @Nullable Hook postStart,
            @Nullable Hook preStop,
            @Nullable Probe startup,
            @Nullable Probe liveness,
            @Nullable Probe readiness) {}

    private final ContainerRuntime runtime;
    private final Map<Key, Started> examples = new LinkedHashMap<>();

    StartedContainers(ContainerRuntime runtime) {
        this.runtime = runtime;
        runtime.watchEnds(this::note);
    }

    List<Started> list() {
        runtime.processes().forEach(this::note);
        return List.copyOf(examples.values());
    }

    private void note(AppProcess process) {
        Container container = process.container();
        WorkloadMeter workload = process.sandbox().meter();
        examples.computeIfAbsent(
                new Key(
                        workload,
                        container.name(),
                        container.image(),
                        container.postStart(),
                        container.preStop(),
                        container.startupProbe(),
                        container.livenessProbe(),
                        container.readinessProbe()),
                key -> new Started(workload.name(), container, process.app(), !process.isRunning()));
    }
}
