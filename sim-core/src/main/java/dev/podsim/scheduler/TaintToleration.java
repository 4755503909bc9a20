package dev.podsim.scheduler;

import java.util.List;
import dev.podsim.api.core.Pod;
import dev.podsim.api.core.Taint;

final class TaintToleration implements Filter {
    @Override
    public List<Refusal> refusals(Pod pod, NodeInfo node) {
        for (Taint taint : node.node.taints()) {
            if (taint.effect() != Taint.Effect.PreferNoSchedule && !pod.spec().placement().tolerates(taint)) {
                return List.of(new Refusal(List.of("node(s) had untolerated taint(s)"), false));
            }
        }
        return List.of();
    }
}
