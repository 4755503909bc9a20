package dev.podsim.network;

import dev.podsim.api.core.Pod;
import dev.podsim.api.core.Service;
import dev.podsim.api.discovery.EndpointSlice;
import dev.podsim.api.meta.ObjectKey;
import dev.podsim.apiserver.ApiServer;
import dev.podsim.apiserver.Index;
import dev.podsim.apiserver.Observer;
import dev.podsim.engine.Durations;
import dev.podsim.engine.EventQueue;
import dev.podsim.engine.RandomStream;
import dev.podsim.engine.Seed;
import dev.podsim.measure.Story;
import dev.podsim.spec.ClientPolicy;
import dev.podsim.spec.ClusterSettings;
import dev.podsim.spec.ServiceName;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The cluster's network: the pods' addresses, and a kube-proxy on each node from which something calls. */
public final class Network {
    /** Long past the time at which the pod has left every slice. */
    private static final long ADDRESS_KEPT = 10 * Durations.MINUTE;

    private record Retired(String ip, long forgetAt) {}

    private final ApiServer api;
    private final EventQueue queue;
    private final ClusterSettings settings;
    private final Seed seed;
    private final Story story;
    private final Index<ObjectKey, EndpointSlice> slices;
    private final Map<String, PodAddress> addresses = new HashMap<>();
    private final ArrayDeque<Retired> retired = new ArrayDeque<>();
    private final Map<String, KubeProxy> proxies = new LinkedHashMap<>();
    private final Map<ObjectKey, Map<String, ServicePort>> called = new HashMap<>();
    private int addressesGiven;

    public Network(ApiServer api, EventQueue queue, ClusterSettings settings, Seed seed, Story story) {
        this.api = api;
        this.queue = queue;
        this.settings = settings;
        this.seed = seed;
        this.story = story;
        slices = api.store(EndpointSlice.KIND).index(EndpointSlice::service);
        api.store(EndpointSlice.KIND)
                .observe((before, after) ->
                        changed(Observer.latest(before, after).service()));
        api.store(Service.KIND)
                .observe((before, after) ->
                        changed(Observer.latest(before, after).key()));
    }

    /** A new address, which no other pod has had. */
    public PodAddress addressFor(Pod pod) {
        while (!retired.isEmpty() && retired.element().forgetAt <= queue.now()) {
            addresses.remove(retired.remove().ip);
        }
        int serial = addressesGiven++;
        int subnet = serial / 250;
        String ip = "10." + (244 + subnet / 256) % 256 + "." + subnet % 256 + "." + (serial % 250 + 2);
        PodAddress address = new PodAddress(ip, pod.name(), pod.spec().containers());
        addresses.put(ip, address);
        return address;
    }

    /** Tears an address down for good. */
    public void retire(PodAddress address) {
        address.tearDown();
        retired.add(new Retired(address.ip(), queue.now() + ADDRESS_KEPT));
    }

    /** How a node reaches a Service that a caller in {@code namespace} names. */
    public Route route(String node, ServiceName service, String namespace) {
        ObjectKey key = service.seenFrom(namespace);
        ServicePort target = called.computeIfAbsent(key, unused -> new LinkedHashMap<>())
                .computeIfAbsent(service.port(), unused -> new ServicePort(key, service, this));
        return proxies.computeIfAbsent(
                        node, unused -> new KubeProxy(queue, settings, seed.stream("kube-proxy/" + node)))
                .route(target);
    }

    /** A client whose connections are spread over these routes. */
    public Client client(List<Route> routes, ClientPolicy policy, Seed own) {
        Route[] spread = routes.toArray(Route[]::new);
        RandomStream choices = own.stream("routing");
        Transport transport = policy.keepAlive() == 0
                ? new PerRequest(spread, choices)
                : new KeepAlive(policy.keepAlive(), spread, queue, choices);
        return new Client(queue, transport, policy, settings.networkLatency(), own.stream("delays"));
    }

    /** Puts all routing in force at once. */
    public void catchUp() {
        proxies.values().forEach(KubeProxy::catchUp);
    }

    private void changed(ObjectKey service) {
        called.getOrDefault(service, Map.of()).values().forEach(ServicePort::changed);
        for (KubeProxy proxy : proxies.values()) {
            proxy.changed();
        }
    }

    ApiServer api() {
        return api;
    }

    Story story() {
        return story;
    }

    List<EndpointSlice> slicesOf(ObjectKey service) {
        return slices.get(service);
    }

    Socket socketOf(EndpointSlice.Endpoint endpoint, int port) {
        PodAddress address = addresses.get(endpoint.address());
        if (address != null) {
            return address.serving(port);
        }
        Socket gone = new Socket(endpoint.pod().name());
        gone.unplug();
        return gone;
    }
}
