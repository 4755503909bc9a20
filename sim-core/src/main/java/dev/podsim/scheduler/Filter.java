package dev.podsim.scheduler;

import java.util.List;
import dev.podsim.api.core.Pod;

/** Rules nodes out. */
public interface Filter {
    List<Refusal> refusals(Pod pod, NodeInfo node);
}
