package dev.podsim.engine;

import java.util.Arrays;

/** Timers in a heap with four children to a parent. Each knows its place, so it can leave from anywhere in O(log n). */
final class TimerHeap {
    private static final int CHILDREN = 4;

    /** Copies of the timers' times, so that comparing reads no timer. {@link Durations#NEVER} beyond the size. */
    private long[] times = {};

    private Timer[] timers = {};
    private int size;

    TimerHeap() {
        grow();
    }

    int size() {
        return size;
    }

    /** {@link Durations#NEVER} if it is empty. */
    long firstTime() {
        return times[0];
    }

    /** It must not be empty. */
    Timer first() {
        return timers[0];
    }

    void add(Timer timer) {
        if (size + CHILDREN >= times.length) {
            grow();
        }
        rise(timer, size++);
    }

    void remove(Timer timer) {
        // The hole sinks to the bottom, where the last timer is likely to belong.
        int hole = timer.place;
        for (int child = CHILDREN * hole + 1; child < size; child = CHILDREN * hole + 1) {
            int earliest = earlier(earlier(child, child + 1), earlier(child + 2, child + 3));
            set(hole, timers[earliest], times[earliest]);
            hole = earliest;
        }
        if (hole != --size) {
            rise(timers[size], hole);
        }
        times[size] = Durations.NEVER;
    }

    private int earlier(int one, int other) {
        long lead = times[other] - times[one];
        if (lead == 0 && other < size) {
            lead = timers[other].serial - timers[one].serial;
        }
        // Without a branch, which would be mispredicted half the time.
        return one ^ ((one ^ other) & (int) (lead >> 63));
    }

    private void rise(Timer timer, int from) {
        int hole = from;
        while (hole > 0) {
            int parent = (hole - 1) / CHILDREN;
            if (times[parent] < timer.time || (times[parent] == timer.time && timers[parent].serial < timer.serial)) {
                break;
            }
            set(hole, timers[parent], times[parent]);
            hole = parent;
        }
        set(hole, timer, timer.time);
    }

    private void set(int place, Timer timer, long time) {
        timers[place] = timer;
        times[place] = time;
        timer.place = place;
    }

    private void grow() {
        int filled = times.length;
        times = Arrays.copyOf(times, Math.max(64, 2 * filled));
        timers = Arrays.copyOf(timers, times.length);
        Arrays.fill(times, filled, times.length, Durations.NEVER);
    }
}
