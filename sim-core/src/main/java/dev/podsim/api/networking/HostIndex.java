package dev.podsim.api.networking;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** Keeps a value for each host of some routes, and finds those that match a request without looking at the others. */
public final class HostIndex<T> {
    /** What the star in {@code *.shop.example} stands for. */
    public enum Wildcard {
        /** As in an Ingress. */
        ONE_LABEL,
        /** As in an HTTPRoute. */
        ANY_LABELS
    }

    /** The value of a host that matches. The rank is higher for a closer match. */
    public record Found<T>(int rank, T value) {}

    private final Wildcard wildcard;
    private final Supplier<T> fresh;
    private final Map<String, T> byHost = new HashMap<>();

    public HostIndex(Wildcard wildcard, Supplier<T> fresh) {
        this.wildcard = wildcard;
        this.fresh = fresh;
    }

    /** The value for a host, which is made if it has none. An empty host stands for any. */
    public T at(String host) {
        return byHost.computeIfAbsent(host, unused -> fresh.get());
    }

    /** The values of the hosts that match, the closest first. */
    public List<Found<T>> find(String requested) {
        List<Found<T>> found = new ArrayList<>();
        for (String host : hostsMatching(requested, wildcard)) {
            T value = byHost.get(host);
            if (value != null) {
                int rank = host.isEmpty() ? 0 : host.startsWith("*") ? host.length() : Integer.MAX_VALUE;
                found.add(new Found<>(rank, value));
            }
        }
        return found;
    }

    /** Every way to write a host that matches the requested one, the closest first. */
    public static Set<String> hostsMatching(String requested, Wildcard wildcard) {
        Set<String> hosts = new LinkedHashSet<>(List.of(requested));
        int dot = requested.indexOf('.');
        while (dot >= 0) {
            hosts.add("*" + requested.substring(dot));
            dot = wildcard == Wildcard.ONE_LABEL ? -1 : requested.indexOf('.', dot + 1);
        }
        hosts.add("");
        return hosts;
    }
}
