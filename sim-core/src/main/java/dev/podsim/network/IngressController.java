package dev.podsim.network;

import dev.podsim.api.meta.ObjectKey;
import dev.podsim.api.networking.HttpRoute;
import dev.podsim.api.networking.HttpRule;
import dev.podsim.api.networking.Ingress;
import dev.podsim.api.networking.ProxySettings;
import dev.podsim.engine.Durations;
import dev.podsim.engine.EventQueue;
import dev.podsim.engine.Seed;
import dev.podsim.engine.Timer;
import dev.podsim.engine.TokenBucket;
import dev.podsim.spec.Url;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The one controller behind all Ingresses and HTTPRoutes, with the lag of ingress-nginx: it syncs at a limited rate, and
 * its workers then find the result at their next poll.
 */
final class IngressController implements View {
    private static final long SYNC_INTERVAL = 10 * Durations.SECOND / 3;
    private static final long POLL_PERIOD = Durations.SECOND;

    private record UpstreamKey(ObjectKey service, String port, ProxySettings proxy) {}

    private final Network network;
    private final EventQueue queue;
    private final String node;
    private final Seed seed;
    private final long pollPhase;
    private final Map<Url, IngressProxy> proxies = new LinkedHashMap<>();
    private final Map<UpstreamKey, Upstream> upstreams = new LinkedHashMap<>();
    /** The URLs that have had a route at some time. */
    private final Set<Url> routed = new HashSet<>();

    private final Timer nextSync = Timer.of(this::sync);
    private TokenBucket syncs = new TokenBucket(1, SYNC_INTERVAL);
    private long routesVersion = 1;
    private long routesSynced;
    private long routesApplied;

    /** It runs on {@code node}, whose kube-proxy it needs only for {@code service-upstream}. */
    IngressController(Network network, String node, Seed seed) {
        this.network = network;
        this.node = node;
        this.seed = seed;
        queue = network.queue();
        pollPhase = seed.stream("polls").between(0, POLL_PERIOD - 1);
        network.api().store(Ingress.KIND).observe((before, after) -> routesChanged());
        network.api().store(HttpRoute.KIND).observe((before, after) -> routesChanged());
    }

    /** Where requests for a URL come in. */
    Socket entrance(Url url) {
        return proxies.computeIfAbsent(url, unused -> new IngressProxy(url, queue, seed.stream("split/" + url)))
                .plugIn("the ingress");
    }

    boolean hasRouted(Url url) {
        return routed.contains(url) || matcher().find(url) != null;
    }

    private void routesChanged() {
        routesVersion++;
        changed();
    }

    @Override
    public void changed() {
        if (!nextSync.isPending()) {
            queue.schedule(nextSync, syncs.availableAt(queue.now()));
        }
    }

    @Override
    public void catchUp() {
        queue.cancel(nextSync);
        syncs = new TokenBucket(1, SYNC_INTERVAL);
        routesVersion++;
        updates().forEach(Runnable::run);
    }

    private void sync() {
        syncs.take(queue.now());
        List<Runnable> updates = updates();
        if (!updates.isEmpty()) {
            queue.after(Math.floorMod(pollPhase - queue.now(), POLL_PERIOD), () -> updates.forEach(Runnable::run));
        }
    }

    /** What it takes to bring the workers to the store's present state. One that is overtaken does nothing. */
    private List<Runnable> updates() {
        List<Runnable> updates = new ArrayList<>();
        if (routesSynced < routesVersion) {
            long version = routesVersion;
            routesSynced = version;
            RouteMatcher matcher = matcher();
            Map<IngressProxy, IngressProxy.@Nullable Location> locations = new LinkedHashMap<>();
            proxies.forEach((url, proxy) -> locations.put(proxy, locate(url, matcher)));
            updates.add(() -> {
                if (version > routesApplied) {
                    routesApplied = version;
                    locations.forEach(IngressProxy::routeTo);
                }
            });
        }
        for (Upstream upstream : upstreams.values()) {
            Rules rules = upstream.service.rules();
            if (upstream.isBehind(rules)) {
                updates.add(() -> upstream.apply(rules));
            }
        }
        return updates;
    }

    private IngressProxy.@Nullable Location locate(Url url, RouteMatcher matcher) {
        RouteMatcher.Found found = matcher.find(url);
        if (found == null) {
            return null;
        }
        routed.add(url);
        return new IngressProxy.Location(
                found,
                found.shares().stream()
                        .map(share -> upstream(share.backend(), found.rule().proxy()))
                        .toList());
    }

    private Upstream upstream(HttpRule.Backend backend, ProxySettings proxy) {
        return upstreams.computeIfAbsent(new UpstreamKey(backend.service(), backend.port(), proxy), key -> {
            ServicePort service = network.port(new ServicePort.Name(key.service, key.port, false));
            Route clusterIp = proxy.throughService() ? network.route(node, service) : null;
            return new Upstream(service, clusterIp, proxy, network, seed.child(key.service + ":" + key.port));
        });
    }

    private RouteMatcher matcher() {
        return new RouteMatcher(
                network.api().store(Ingress.KIND).list(),
                network.api().store(HttpRoute.KIND).list());
    }
}
