package dev.podsim.api.core;

import dev.podsim.document.Mapping;
import dev.podsim.engine.Calendar;
import org.jspecify.annotations.Nullable;

/** One container's part of a pod's status. {@code lastState} is how its previous run ended. */
public record ContainerStatus(
        String name,
        String image,
        ContainerState state,
        ContainerState.@Nullable Terminated lastState,
        boolean ready,
        boolean started,
        int restartCount) {

    Mapping toDocument(Calendar calendar) {
        return Mapping.of("name", name, "state", state.toDocument(calendar))
                .with("lastState", lastState == null ? Mapping.EMPTY : lastState.toDocument(calendar))
                .with("ready", ready)
                .with("restartCount", restartCount)
                .with("image", image)
                .with("started", started);
    }
}
