package dev.podsim.scenarios.check;

import dev.podsim.api.Manifest;
import dev.podsim.api.apps.DaemonSet;
import dev.podsim.api.apps.Deployment;
import dev.podsim.api.apps.StatefulSet;
import dev.podsim.api.apps.Workload;
import dev.podsim.api.autoscaling.HorizontalPodAutoscaler;
import dev.podsim.api.core.Container;
import dev.podsim.api.core.PodSpec;
import dev.podsim.api.core.Service;
import dev.podsim.api.keda.ScaledObject;
import dev.podsim.api.meta.ApiObject;
import dev.podsim.api.policy.PodDisruptionBudget;
import dev.podsim.spec.WorkloadName;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A workload to drill, with the objects that decide how it fares.
 *
 * @param sharesBudget whether one of its disruption budgets covers another workload too
 * @param budgetName a name for a new budget; null if that would cover another workload too
 */
record Subject(
        Manifest manifest,
        List<Manifest> companions,
        List<Entrance> entrances,
        boolean sharesBudget,
        @Nullable String budgetName) {

    /**
     * A port of a Service that selects it.
     *
     * @param shared whether the Service selects another workload too
     * @param forClients whether traffic is assumed there when none is described
     * @param servedByAnother whether another workload that the Service selects has the port
     */
    record Entrance(Manifest service, Service.Port port, boolean shared, boolean forClients, boolean servedByAnother) {
        /** As {@code traffic} names it. */
        String target() {
            return service.object().key() + ":" + port.port();
        }
    }

    static String nameOf(ApiObject object) {
        return new WorkloadName(object.kind().name(), object.key()).qualified();
    }

    static HorizontalPodAutoscaler asAutoscaler(ApiObject scaler) {
        return scaler instanceof ScaledObject scaled ? scaled.autoscaler() : (HorizontalPodAutoscaler) scaler;
    }

    Workload workload() {
        return (Workload) manifest.object();
    }

    String name() {
        return nameOf(workload());
    }

    /** As steps name it. */
    String reference() {
        return new WorkloadName(workload().kind().name(), workload().key()).toString();
    }

    PodSpec pod() {
        return workload().template().spec();
    }

    /** Whether its pods have the port that the entrance leads to. A name may be no container's. */
    boolean serves(Entrance entrance) {
        return pod().resolve(entrance.port) > 0;
    }

    /** Without the entrances that lead nowhere, whose requests would fail in every drill alike. */
    Subject reachable() {
        return new Subject(
                manifest, companions, entrances.stream().filter(this::serves).toList(), sharesBudget, budgetName);
    }

    /** The container that serves an entrance, or without one the first. */
    Container container(@Nullable Entrance entrance) {
        int port = entrance == null ? 0 : pod().resolve(entrance.port);
        List<Container> apps = pod().containers().stream()
                .filter(container -> container.role() == Container.Role.APP)
                .toList();
        return pod().containers().stream()
                .filter(container -> container.role() != Container.Role.INIT && container.declares(port))
                .findFirst()
                .orElse(apps.get(0));
    }

    /** Its HorizontalPodAutoscaler or ScaledObject. */
    Optional<Manifest> scaler() {
        return companions.stream()
                .filter(each ->
                        each.object() instanceof HorizontalPodAutoscaler || each.object() instanceof ScaledObject)
                .findFirst();
    }

    List<Manifest> budgets() {
        return companions.stream()
                .filter(each -> each.object() instanceof PodDisruptionBudget)
                .toList();
    }

    /** How many pods it has at its quietest, where the loss of one costs most. */
    int replicas() {
        int written = workload().spec().replicas();
        return written == 0
                ? 0
                : scaler().map(scaler ->
                                Math.max(1, asAutoscaler(scaler.object()).minReplicas()))
                        .orElse(written);
    }

    boolean hasPods() {
        return !workload().isScalable() || replicas() > 0;
    }

    /** Whether it is one pod that keeps state, of which nothing says that a second may run beside it. */
    boolean isSingleton() {
        return workload().isScalable() && replicas() == 1 && keepsState();
    }

    private boolean keepsState() {
        Container server = container(entrances.isEmpty() ? null : entrances.get(0));
        return workload() instanceof StatefulSet || !pod().claimNames().isEmpty() || KnownServers.keepsState(server);
    }

    /** Whether a change to its template replaces its pods. */
    boolean rolls() {
        Workload workload = workload();
        if (workload instanceof StatefulSet set) {
            Integer partition = set.rollout().partition();
            return !set.rollout().onDelete() && (partition == null || partition == 0);
        }
        return workload instanceof DaemonSet set
                ? !set.rollout().onDelete()
                : workload instanceof Deployment && !workload.isPaused();
    }

    Subject with(Patch patch) {
        if (patch.object().equals(name())) {
            return new Subject(patch.applyTo(manifest), companions, entrances, sharesBudget, budgetName);
        }
        List<Manifest> changed = new ArrayList<>(companions);
        changed.replaceAll(each -> nameOf(each.object()).equals(patch.object()) ? patch.applyTo(each) : each);
        if (patch.creates()) {
            changed.add(Manifest.of(patch.document()));
        }
        return new Subject(manifest, changed, entrances, sharesBudget, budgetName);
    }

    /** Its own manifest or a companion's, by {@link #nameOf}. */
    Optional<Manifest> find(String object) {
        return Stream.concat(Stream.of(manifest), companions.stream())
                .filter(each -> nameOf(each.object()).equals(object))
                .findFirst();
    }
}
