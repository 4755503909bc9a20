package dev.podsim.kubelet;

import dev.podsim.api.core.Container;
import dev.podsim.api.core.ContainerStatus;
import dev.podsim.api.core.PodStatus;
import dev.podsim.api.meta.Condition;
import dev.podsim.api.meta.Conditions;
import dev.podsim.engine.Durations;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes a pod's status from what the kubelet has seen of its containers. */
final class PodStatuses {
    /** How a pod ended. {@code reason} and {@code message} are empty unless the kubelet itself failed it. */
    record Verdict(PodStatus.Phase phase, String reason, String message) {}

    private PodStatuses() {}

    /** {@code podIP} is empty until its sandbox has been seen, and {@code verdict} null until it is over. */
    static PodStatus of(
            PodStatus old, List<ManagedContainer> containers, String podIP, @Nullable Verdict verdict, long now) {
        boolean hasInit = containers.get(0).role() != Container.Role.APP;
        List<ContainerStatus> statuses = new ArrayList<>(containers.size());
        boolean allRan = true;
        String unready = "";
        for (ManagedContainer container : containers) {
            statuses.add(container.status(hasInit ? "PodInitializing" : "ContainerCreating"));
            allRan &= container.role() != Container.Role.APP || container.hasRun();
            if (container.role() != Container.Role.INIT && !container.isReady()) {
                unready = (unready.isEmpty() ? "" : unready + " ")
                        + container.spec().name();
            }
        }
        PodStatus.Phase phase =
                verdict != null ? verdict.phase : allRan ? PodStatus.Phase.Running : PodStatus.Phase.Pending;
        boolean ready = unready.isEmpty() && verdict == null;
        String reason = ready
                ? ""
                : switch (phase) {
                    case Succeeded -> "PodCompleted";
                    case Failed -> "PodFailed";
                    default -> "ContainersNotReady";
                };
        String message = ready || verdict != null ? "" : "containers with unready status: [" + unready + "]";
        boolean initialized = PodActions.isInitialized(containers);
        Conditions conditions = old.conditions()
                .with(condition("PodReadyToStartContainers", !podIP.isEmpty() && verdict == null, "", "", now))
                .with(condition("Initialized", initialized, initialized ? "" : "ContainersNotInitialized", "", now))
                .with(condition(PodStatus.READY, ready, reason, message, now))
                .with(condition("ContainersReady", ready, reason, message, now))
                .with(condition(PodStatus.POD_SCHEDULED, true, "", "", now));
        return new PodStatus(
                phase,
                conditions,
                verdict == null ? "" : verdict.reason,
                verdict == null ? "" : verdict.message,
                "",
                podIP,
                Math.min(old.startTime(), Durations.wholeSeconds(now)),
                Collections.unmodifiableList(statuses));
    }

    private static Condition condition(String type, boolean holds, String reason, String message, long now) {
        return Condition.of(type, Condition.Status.of(holds), reason, message, now);
    }
}
