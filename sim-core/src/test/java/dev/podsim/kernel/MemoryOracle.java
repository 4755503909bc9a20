package dev.podsim.kernel;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** The rules for memory, played a nanosecond at a time: grow, add up, compare. */
final class MemoryOracle {
    final List<Process> processes = new ArrayList<>();
    final List<String> story = new ArrayList<>();

    private final long allocatable;
    private final long capacity;
    private boolean underPressure;

    static final class Process {
        MemoryUse use;
        long limit;
        int adjustment;
        int requests;
        boolean growing;
        boolean gone;
        double leaked;
        double heap;

        long workingSet() {
            return gone ? 0 : use.base() + requests * use.perRequest() + (long) (leaked + heap);
        }
    }

    MemoryOracle(long allocatable) {
        this.allocatable = allocatable;
        this.capacity = allocatable + 100 * 1024 * 1024;
    }

    long workingSet() {
        return processes.stream().mapToLong(Process::workingSet).sum();
    }

    void grow() {
        for (Process process : processes) {
            if (process.growing) {
                process.leaked += process.use.leakPerSecond() / 1e9;
                if (process.heap < process.use.heapMax()) {
                    process.heap += process.use.heapGrowthPerSecond() / 1e9;
                }
            }
        }
    }

    void enforce(long now) {
        for (Process process : processes) {
            // A heap is full at the last whole nanosecond before it would overflow.
            double room = process.use.heapMax() - process.heap;
            if (process.growing && room > 0 && room < process.use.heapGrowthPerSecond() / 1e9) {
                process.heap += room;
            }
            if (process.limit > 0 && process.workingSet() > process.limit) {
                kill(now, process, false);
            }
        }
        if (!underPressure && workingSet() > allocatable) {
            story.add(now + " pressure");
        }
        while (workingSet() > capacity) {
            Process victim = processes.stream()
                    .filter(process -> !process.gone)
                    .max(Comparator.comparingLong(
                            process -> process.workingSet() + process.adjustment * (capacity / 1000)))
                    .orElseThrow();
            kill(now, victim, true);
        }
        underPressure = workingSet() > allocatable;
    }

    private void kill(long now, Process process, boolean byNode) {
        process.gone = true;
        story.add(now + " kill " + processes.indexOf(process) + " " + byNode);
    }
}
