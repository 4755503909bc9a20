package dev.podsim.apiserver;

import dev.podsim.engine.EventQueue;
import dev.podsim.engine.Seed;

/** The nodes' heartbeats. A lease that is being renewed costs no events. */
public final class Leases {
    Leases(EventQueue queue, Seed seed) {}
}
