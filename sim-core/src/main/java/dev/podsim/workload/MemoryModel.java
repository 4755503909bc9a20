package dev.podsim.workload;

import dev.podsim.api.core.Container;
import dev.podsim.kernel.MemoryUse;
import dev.podsim.spec.App;

/** Works out a process's memory from its app and its container. */
final class MemoryModel {
    private static final long BASE_WITHOUT_REQUEST = 10L << 20;

    private MemoryModel() {}

    static MemoryUse of(App.Memory memory, Container container, long nodeCapacity) {
        long request = container.requests().memoryBytes();
        long base = memory.base() >= 0 ? memory.base() : request > 0 ? request / 2 : BASE_WITHOUT_REQUEST;
        long limit = container.limits().memoryBytes();
        App.Heap heap = memory.heap();
        return new MemoryUse(
                base,
                memory.perRequest(),
                memory.leak(),
                heap == null ? 0 : heapMax(heap, container, limit > 0 ? limit : nodeCapacity),
                heap == null ? 0 : heap.growth());
    }

    private static long heapMax(App.Heap heap, Container container, long visible) {
        if (heap.maxBytes() >= 0 || heap.maxShare() >= 0) {
            return heap.maxBytes() >= 0 ? heap.maxBytes() : (long) (heap.maxShare() * visible);
        }
        return JvmFlags.of(container).maxHeap(visible);
    }
}
