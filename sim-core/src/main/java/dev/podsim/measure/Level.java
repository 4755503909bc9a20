package dev.podsim.measure;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** A count that goes up and down, and remembers its extremes. */
public final class Level {
    private final List<Level> sums = new ArrayList<>(0);
    private @Nullable IntConsumer watcher;
    private int value;
    private int min;
    private int max;

    public int value() {
        return value;
    }

    public int min() {
        return min;
    }

    public int max() {
        return max;
    }

    public void add(int change) {
        if (change != 0) {
            value += change;
            min = Math.min(min, value);
            max = Math.max(max, value);
            if (watcher != null) {
                watcher.accept(value);
            }
            // By index, so that a message or a connection allocates no iterator.
            for (int i = 0; i < sums.size(); i++) {
                sums.get(i).add(change);
            }
        }
    }

    public void set(int newValue) {
        add(newValue - value);
    }

    /** Makes this a part of a sum, from now on. */
    public void addTo(Level sum) {
        sums.add(sum);
        sum.add(value);
    }

    /** Tells the watcher the value now, and after every change. */
    public void watch(IntConsumer added) {
        watcher = watcher == null ? added : watcher.andThen(added);
        added.accept(value);
    }

    /** Counts the extremes from now. */
    public void resetExtremes() {
        min = value;
        max = value;
    }
}
