package dev.podsim.network.proxy;

import dev.podsim.engine.RandomStream;

/** How a proxy picks the host for an attempt. */
public enum Balancing {
    ROUND_ROBIN,
    RANDOM,
    /** Of all hosts, the one with the fewest requests under way. Equals take turns. */
    LEAST_OUTSTANDING,
    /** Of two hosts drawn at random, the one with fewer requests under way. */
    LEAST_REQUEST;

    /** {@code turn} counts the picks, and is less than the number of hosts. */
    Host pick(Host[] hosts, int turn, RandomStream random) {
        if (this == ROUND_ROBIN) {
            return hosts[turn];
        }
        if (this == LEAST_OUTSTANDING) {
            Host least = hosts[turn];
            for (int i = 1; i < hosts.length && least.active > 0; i++) {
                Host next = hosts[(turn + i) % hosts.length];
                least = next.active < least.active ? next : least;
            }
            return least;
        }
        Host first = hosts[random.nextInt(hosts.length)];
        if (this == RANDOM) {
            return first;
        }
        Host second = hosts[random.nextInt(hosts.length)];
        return second.active < first.active ? second : first;
    }
}
