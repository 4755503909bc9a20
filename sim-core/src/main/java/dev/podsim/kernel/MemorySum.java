package dev.podsim.kernel;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The working sets of some containers, added up in one gauge. */
final class MemorySum {
    final MemoryGauge total;
    final List<ContainerMemory> containers = new ArrayList<>();
    /** The containers' gauges that have grown or are growing. */
    private final Set<MemoryGauge> grown = new LinkedHashSet<>();

    MemorySum(MemoryGauge total) {
        this.total = total;
    }

    /** A container's gauge has taken a step, and its growth may have changed. */
    void rebase(MemoryGauge changed, long step) {
        boolean grows = changed.growth() > 0 || changed.bytesPerSecond() > 0;
        if (grows) {
            grown.add(changed);
        } else if (grown.isEmpty() || !grown.remove(changed)) { // an identity hash is dear the first time
            total.step(step);
            return;
        }
        // Summed afresh, since differences of doubles would leave a rate that is not quite 0.
        double growth = 0;
        double bytesPerSecond = 0;
        for (MemoryGauge gauge : grown) {
            growth += gauge.growth();
            bytesPerSecond += gauge.bytesPerSecond();
        }
        total.rebase(step, growth, bytesPerSecond);
    }

    /** Whom the OOM killer picks when the sum has passed this capacity. */
    ContainerMemory victim(long capacity) {
        // A process that is over its own limit never got that memory, so no other must die for it.
        Comparator<ContainerMemory> order = Comparator.comparing(
                        (ContainerMemory container) -> container.gauge().isExceeded())
                .thenComparingLong(
                        container -> OomScore.badness(container.workingSet(), container.oomScoreAdj(), capacity));
        return Collections.max(containers, order);
    }
}
