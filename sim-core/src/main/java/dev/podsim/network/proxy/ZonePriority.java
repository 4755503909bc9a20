package dev.podsim.network.proxy;

import dev.podsim.engine.RandomStream;
import org.jspecify.annotations.Nullable;

/**
 * Envoy's priority levels, with the proxy's own zone first. That zone takes all requests while 1.4 times its healthy
 * share is at least 100%, and the rest spills over.
 */
final class ZonePriority {
    private static final int OVERPROVISIONING = 140;

    private final String zone;
    private @Nullable Addresses dividedFrom;
    private Addresses.@Nullable Divided levels;
    private double nearShare;

    ZonePriority(String zone) {
        this.zone = zone;
    }

    /** The level that one attempt picks from. */
    Addresses choose(Addresses available, Addresses all, RandomStream random) {
        if (levels == null || !available.equals(dividedFrom)) {
            dividedFrom = available;
            levels = available.dividedBy(zone);
            long nearHealth = health(levels.near(), all.dividedBy(zone).near());
            long total = Math.min(
                    100, nearHealth + health(levels.far(), all.dividedBy(zone).far()));
            nearShare = levels.far().size() == 0 ? 1 : (double) nearHealth / (double) Math.max(1, total);
        }
        return random.nextDouble() < nearShare ? levels.near() : levels.far();
    }

    private static long health(Addresses healthy, Addresses all) {
        return all.size() == 0 ? 0 : Math.min(100, (long) OVERPROVISIONING * healthy.size() / all.size());
    }
}
