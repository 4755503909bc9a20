package dev.podsim.kernel;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** The rules for memory, played a nanosecond at a time: grow, add up, compare. */
final class MemoryOracle {
    final List<Program> programs = new ArrayList<>();
    final List<String> story = new ArrayList<>();

    private final long allocatable;
    private final long capacity;
    private boolean underPressure;

    static final class Program {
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
        return programs.stream().mapToLong(Program::workingSet).sum();
    }

    void grow() {
        for (Program program : programs) {
            if (program.growing) {
                program.leaked += program.use.leakPerSecond() / 1e9;
                if (program.heap < program.use.heapMax()) {
                    program.heap += program.use.heapGrowthPerSecond() / 1e9;
                }
            }
        }
    }

    void enforce(long now) {
        for (Program program : programs) {
            // A heap is full at the last whole nanosecond before it would overflow.
            double room = program.use.heapMax() - program.heap;
            if (program.growing && room > 0 && room < program.use.heapGrowthPerSecond() / 1e9) {
                program.heap += room;
            }
            if (program.limit > 0 && program.workingSet() > program.limit) {
                kill(now, program, false);
            }
        }
        if (!underPressure && workingSet() > allocatable) {
            story.add(now + " pressure");
        }
        while (workingSet() > capacity) {
            Program victim = programs.stream()
                    .filter(program -> !program.gone)
                    .max(Comparator.comparingLong(
                            program -> program.workingSet() + program.adjustment * (capacity / 1000)))
                    .orElseThrow();
            kill(now, victim, true);
        }
        underPressure = workingSet() > allocatable;
    }

    private void kill(long now, Program program, boolean byNode) {
        program.gone = true;
        story.add(now + " kill " + programs.indexOf(program) + " " + byNode);
    }
}
