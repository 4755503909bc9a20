package dev.podsim.workload;

import dev.podsim.api.core.Container;
import dev.podsim.api.meta.Quantity;
import dev.podsim.kernel.MemoryUse;
import dev.podsim.spec.App;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Works out a process's memory from its app and its container. */
final class MemoryModel {
    private static final long BASE_WITHOUT_REQUEST = 10L << 20;
    private static final double JVM_DEFAULT_SHARE = 0.25;
    private static final Pattern MAX_HEAP = Pattern.compile("-(?:Xmx|XX:MaxHeapSize=)(\\d{1,15})([kmgtKMGT]?)");
    private static final Pattern MAX_SHARE = Pattern.compile("-XX:MaxRAMPercentage=(\\d{1,3}(?:\\.\\d+)?)");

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
        // As in the JVM: a size beats a percentage, and a later flag an earlier one.
        String flags = container.env().getOrDefault("JAVA_TOOL_OPTIONS", "") + " "
                + container.env().getOrDefault("JDK_JAVA_OPTIONS", "") + " "
                + String.join(" ", container.commandLine());
        MatchResult size = last(MAX_HEAP, flags);
        if (size != null) {
            String unit = size.group(2).toUpperCase(Locale.ROOT);
            return Quantity.parse(size.group(1) + (unit.isEmpty() ? "" : unit + "i"))
                    .units();
        }
        MatchResult percent = last(MAX_SHARE, flags);
        return (long) ((percent == null ? JVM_DEFAULT_SHARE : Double.parseDouble(percent.group(1)) / 100) * visible);
    }

    private static @Nullable MatchResult last(Pattern flag, String flags) {
        return flag.matcher(flags).results().reduce((earlier, later) -> later).orElse(null);
    }
}
