package dev.podsim.engine;

import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * The pending timers, in exact order: a calendar queue (Brown, 1988) with one timer to a slot, in front of a heap.
 *
 * <p>The slots are a ring of equal spans of time from now on, and a bitmap finds the next one that is taken, so a timer
 * in the ring costs O(1). One whose slot is taken, or lies beyond the ring, goes to the heap and costs O(log n). If
 * too many do, the ring is laid out anew, with narrower slots or wider ones. That changes the speed, never the order.
 */
final class CalendarQueue {
    private static final int IN_RING = -2;
    private static final int FEWEST_SLOTS = 1 << 10;
    private static final int MOST_SLOTS = 1 << 23;
    private static final int SLOTS_PER_TIMER = 32;
    /** The layout stays while at most one timer in so many misses the ring. */
    private static final int RARE = 32;

    private static final int WIDEST = 38;

    private final TimerHeap heap = new TimerHeap();
    private Timer[] slots = new Timer[FEWEST_SLOTS];
    private long[] taken = new long[FEWEST_SLOTS / Long.SIZE];
    private int inRing;
    /** A slot spans 2^width nanoseconds. */
    private int width = 20;

    private long added;

    // Since the last review: how often the slots were too wide, and how often too narrow.
    private long reviewedAt;
    private int collisions;
    private long overshoots;
    /** So many misses bring a review, and pay for a new layout. */
    private int patience = 16;

    /** Adds an idle timer, whose time is set. */
    void add(Timer timer, long now) {
        timer.serial = added++;
        place(timer, now);
        if (collisions + overshoots > patience) {
            review(now);
        }
    }

    void remove(Timer timer) {
        if (timer.place == IN_RING) {
            int slot = (int) (timer.time >>> width) & (slots.length - 1);
            taken[slot >>> 6] &= ~(1L << slot);
            inRing--;
        } else {
            heap.remove(timer);
        }
        timer.place = Timer.IDLE;
    }

    /** The earliest timer, unless it is later than {@code limit}. */
    @Nullable
    Timer first(long now, long limit) {

        Timer first = inRing == 0 ? null : firstInRing(now, Math.min(limit, heap.firstTime()));
        if (first == null || !heap.follows(first)) {
            first = heap.size() == 0 ? null : heap.first();
        }
        return first == null || first.time > limit ? null : first;
    }

    /** It may give up, or not, once it has looked as far as {@code limit}. */
    private @Nullable Timer firstInRing(long now, long limit) {
        long slot = now >>> width;
        long bits = takenFrom((int) slot);
        while (bits == 0) {
            slot += Long.SIZE;
            overshoots++;
            if (slot > limit >>> width) {
                return null;
            }
            bits = takenFrom((int) slot);
        }
        return slots[((int) slot + Long.numberOfTrailingZeros(bits)) & (slots.length - 1)];
    }

    /** The bits of 64 slots. */
    private long takenFrom(int slot) {
        int mask = taken.length - 1;
        int word = slot >>> 6;
        return (taken[word & mask] >>> slot) | (taken[(word + 1) & mask] << 1 << ~slot);
    }

    private void place(Timer timer, long now) {
        long number = timer.time >>> width;
        int slot = (int) number & (slots.length - 1);
        if (number - (now >>> width) >= slots.length) {
            overshoots++;
            heap.add(timer);
        } else if ((taken[slot >>> 6] & (1L << slot)) != 0) {
            // No width would part equal times.
            collisions += slots[slot].time == timer.time ? 0 : 1;
            heap.add(timer);
        } else {
            taken[slot >>> 6] |= 1L << slot;
            slots[slot] = timer;
            timer.place = IN_RING;
            inRing++;
        }
    }

    /** Sizes the ring for the timers that there are, and makes the two kinds of miss about as common. */
    private void review(long now) {
        long wanted = (long) SLOTS_PER_TIMER * (inRing + heap.size());
        int length = (int) Math.max(FEWEST_SLOTS, Math.min(MOST_SLOTS, 2 * Long.highestOneBit(wanted)));
        if (length < slots.length && length >= slots.length / 4) {
            length = slots.length;
        }
        int step = 0;
        if (added - reviewedAt < RARE * (collisions + overshoots)) {
            // The gap between the two keeps it from going back and forth.
            step = collisions > 8 * overshoots ? -1 : overshoots > 2L * collisions ? 1 : 0;
        }
        int changed = Math.max(0, Math.min(WIDEST, width + step));

        if (length != slots.length || changed != width) {
            layOut(length, changed, now);
        }
        reviewedAt = added;
        patience = Math.max(64, Math.max(inRing / 4, slots.length / 256));
        collisions = 0;
        overshoots = 0;
    }

    private void layOut(int length, int newWidth, long now) {
        Timer[] oldSlots = slots;
        BitSet oldTaken = BitSet.valueOf(taken);
        slots = new Timer[length];
        taken = new long[length / Long.SIZE];
        width = newWidth;
        inRing = 0;
        oldTaken.stream().forEach(slot -> place(oldSlots[slot], now));
    }
}
