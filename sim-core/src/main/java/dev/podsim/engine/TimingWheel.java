package dev.podsim.engine;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A hierarchical timing wheel (Varghese and Lauck, 1987) that keeps exact order.
 *
 * <p>A time is read as digits of six bits. A timer lies on the level of the highest digit in which its time differs
 * from the cursor, in the slot that this digit names. So the earliest timer is always in the first occupied slot of
 * the lowest occupied level, which two bitmaps find. If more than a few share that slot, the cursor moves there and its
 * timers drop to lower levels. Adding and removing cost O(1), and a timer drops about log64(pending) times.
 *
 * <p>Equal times always share a slot, and slots keep their order, so ties are first in, first out without sequence
 * numbers. The lists are linked by indexes, which spares the garbage collector's write barriers.
 */
final class TimingWheel {
    private static final int BITS = 6;
    private static final int SLOTS = 1 << BITS;
    private static final int LEVELS = 11;
    /** The first entries are the heads of the slots' circular lists. */
    private static final int HEADS = LEVELS * SLOTS;

    private static final int NONE = -1;

    /** So many timers are searched where they lie. */
    private static final int FEW = 6;

    private final long[] occupiedSlots = new long[LEVELS];
    private int occupiedLevels;
    private long cursor;
    private long polledAt;

    private long[] times = new long[HEADS + SLOTS];
    private int[] next = new int[times.length];
    private int[] previous = new int[times.length];
    private Timer[] timers = new Timer[times.length];
    private int used = HEADS;
    private int free = NONE;

    TimingWheel() {
        for (int head = 0; head < HEADS; head++) {
            next[head] = head;
            previous[head] = head;
        }
    }

    /** The time of the timer that {@link #poll} has just returned. */
    long polledAt() {
        return polledAt;
    }

    long timeOf(Timer timer) {
        return times[timer.entry];
    }

    /** Adds the timer, or moves it if it is pending. */
    void put(Timer timer, long time) {
        int entry = timer.entry;
        if (entry == Timer.IDLE) {
            entry = allocate();
            timer.entry = entry;
            // A timer that reschedules itself gets its old entry back.
            if (timers[entry] != timer) {
                timers[entry] = timer;
            }
        } else {
            unlink(entry);
        }
        times[entry] = time;
        link(entry, time);
    }

    void remove(Timer timer) {
        int entry = timer.entry;
        unlink(entry);
        next[entry] = free;
        free = entry;
        timer.entry = Timer.IDLE;
    }

    /** Removes and returns the earliest timer, unless it is later than {@code limit}. */
    @Nullable
    Timer poll(long limit) {
        while (occupiedLevels != 0) {
            int head = firstHead();
            int first = next[head];
            long time = times[first];
            int entry = next[first];
            boolean alone = entry == head;
            for (int seen = head < SLOTS ? FEW : 1; entry != head && seen < FEW; seen++) {
                // Without a branch, which would be mispredicted half the time.
                long other = times[entry];
                long earlier = (other - time) >> 63;
                time += (other - time) & earlier;
                first ^= (first ^ entry) & (int) earlier;
                entry = next[entry];
            }
            if (entry == head || head < SLOTS) {
                if (time > limit) {
                    return null;
                }
                cursor = alone ? time : cursor;
                polledAt = time;
                Timer timer = timers[first];
                remove(timer);
                return timer;
            }
            long slotStart = time & (-1L << ((head >> BITS) * BITS));
            if (slotStart > limit) {
                return null;
            }
            cursor = slotStart;
            cascade(head);
        }
        return null;
    }

    /** The earliest time, or {@link Durations#NEVER}. Costs the length of one slot. */
    long earliest() {
        long earliest = Durations.NEVER;
        if (occupiedLevels != 0) {
            int head = firstHead();
            for (int entry = next[head]; entry != head; entry = next[entry]) {
                earliest = Math.min(earliest, times[entry]);
            }
        }
        return earliest;
    }

    private int firstHead() {
        int level = Integer.numberOfTrailingZeros(occupiedLevels);
        return (level << BITS) | Long.numberOfTrailingZeros(occupiedSlots[level]);
    }

    private void cascade(int head) {
        int entry = next[head];
        next[head] = head;
        previous[head] = head;
        markEmpty(head);
        while (entry != head) {
            int following = next[entry];
            link(entry, times[entry]);
            entry = following;
        }
    }

    private void link(int entry, long time) {
        int level = (63 - Long.numberOfLeadingZeros((time ^ cursor) | 1)) / BITS;
        int slot = (int) (time >>> (level * BITS)) & (SLOTS - 1);
        int head = (level << BITS) | slot;
        int last = previous[head];
        next[last] = entry;
        previous[entry] = last;
        next[entry] = head;
        previous[head] = entry;
        occupiedSlots[level] |= 1L << slot;
        occupiedLevels |= 1 << level;
    }

    private void unlink(int entry) {
        int before = previous[entry];
        int after = next[entry];
        next[before] = after;
        previous[after] = before;
        if (before == after) {
            markEmpty(before);
        }
    }

    private void markEmpty(int head) {
        int level = head >> BITS;
        long remaining = occupiedSlots[level] & ~(1L << (head & (SLOTS - 1)));
        occupiedSlots[level] = remaining;
        if (remaining == 0) {
            occupiedLevels &= ~(1 << level);
        }
    }

    private int allocate() {
        int entry = free;
        if (entry != NONE) {
            free = next[entry];
            return entry;
        }
        if (used == times.length) {
            int capacity = used * 2;
            times = Arrays.copyOf(times, capacity);
            next = Arrays.copyOf(next, capacity);
            previous = Arrays.copyOf(previous, capacity);
            timers = Arrays.copyOf(timers, capacity);
        }
        return used++;
    }
}
