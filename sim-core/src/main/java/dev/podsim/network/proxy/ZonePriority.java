package dev.podsim.network.proxy;

import dev.podsim.engine.RandomStream;
import dev.podsim.network.Socket;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Envoy's priority levels, with the proxy's own zone first. That zone takes all requests while 1.4 times its healthy
 * share is at least 100%, and the rest spills over.
 */
final class ZonePriority {
    private static final int OVERPROVISIONING = 140;

    private final String zone;
    private Host @Nullable [] dividedFrom;
    private Host[] near = {};
    private Host[] far = {};
    private double nearShare;

    ZonePriority(String zone) {
        this.zone = zone;
    }

    /** The level that one attempt picks from. */
    @SuppressWarnings("ReferenceEquality") // the array is replaced whenever it would change
    Host[] choose(Host[] available, Host[] all, RandomStream random) {
        if (available != dividedFrom) {
            dividedFrom = available;
            near = Stream.of(available).filter(this::isNear).toArray(Host[]::new);
            far = Stream.of(available).filter(host -> !isNear(host)).toArray(Host[]::new);
            long allNear = Stream.of(all).filter(this::isNear).count();
            long nearHealth = health(near.length, allNear);
            long total = Math.min(100, nearHealth + health(far.length, all.length - allNear));
            nearShare = far.length == 0 ? 1 : (double) nearHealth / (double) Math.max(1, total);
        }
        return random.nextDouble() < nearShare ? near : far;
    }

    private boolean isNear(Host host) {
        return host.address instanceof Socket socket && socket.zone().equals(zone);
    }

    private static long health(long healthy, long all) {
        return all == 0 ? 0 : Math.min(100, OVERPROVISIONING * healthy / all);
    }
}
