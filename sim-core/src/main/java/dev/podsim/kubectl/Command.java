package dev.podsim.kubectl;

import dev.podsim.api.Manifest;
import java.util.List;

/** One kubectl command. Its {@code toString} is the line that a person would type, without {@code kubectl}. */
public sealed interface Command {
    /** {@code apply -f}. */
    record Apply(List<Manifest> manifests) implements Command {}
}
