package dev.podsim.scheduler;

import dev.podsim.api.meta.ObjectKey;

/** A pod that holds room on a node. It keeps only what placement depends on, and equals only itself. */
final class PlacedPod {
    final ObjectKey key;
    final boolean terminating;
    final NodeInfo node;
    private final PodShape shape;

    /** Its place among the pods of its shape. */
    int position;

    PlacedPod(ObjectKey key, boolean terminating, PodShape shape, NodeInfo node) {
        this.key = key;
        this.terminating = terminating;
        this.shape = shape;
        this.node = node;
    }

    PodShape shape() {
        return shape;
    }
}
