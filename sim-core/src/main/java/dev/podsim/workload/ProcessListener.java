package dev.podsim.workload;

import java.util.function.Supplier;

/** Hears each turn of every process's life, unabridged, where the story tells only a few. */
public interface ProcessListener {
    /** {@code what} gives a clause without a subject, such as {@code got SIGTERM}. */
    void heard(AppProcess process, boolean trouble, Supplier<String> what);
}
