package dev.podsim.network;

import dev.podsim.api.core.Service;
import dev.podsim.api.discovery.EndpointSlice;
import dev.podsim.api.meta.ObjectKey;
import dev.podsim.result.Cause;
import dev.podsim.result.StoryLine;
import dev.podsim.spec.ServiceName;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A port of a Service that something calls. It turns the Service's slices into {@link Rules}, once per change. */
final class ServicePort {
    private final ObjectKey key;
    private final ServiceName name;
    private final Network network;
    private final List<Route> routes = new ArrayList<>();

    private long version;
    private @Nullable Rules latest;
    /** The newest rules that every node has applied. */
    private @Nullable Rules everywhere;

    ServicePort(ObjectKey key, ServiceName name, Network network) {
        this.key = key;
        this.name = name;
        this.network = network;
    }

    Route newRoute() {
        Route route = new Route(this);
        routes.add(route);
        if (everywhere == null) {
            everywhere = route.rules;
        }
        return route;
    }

    void changed() {
        version++;
    }

    /** As the store has them now. */
    Rules rules() {
        if (latest == null || latest.version != version) {
            latest = build();
        }
        return latest;
    }

    /** Tells the story of the pods that no node routes to any more, once that is so. */
    void applied(Rules rules) {
        Rules before = everywhere;
        if (before == null || before.version >= rules.version) {
            return;
        }
        for (Route route : routes) {
            if (route.rules.version < rules.version) {
                return;
            }
        }
        everywhere = rules;
        if (network.story().isOpen()) {
            Set<Socket> kept = new HashSet<>(Arrays.asList(rules.backends));
            for (Socket socket : before.backends) {
                if (!kept.contains(socket)) {
                    network.story()
                            .tell(
                                    StoryLine.Tone.NORMAL,
                                    Service.KIND.describe(key),
                                    "a pod left every node's routing",
                                    () -> "no node routes " + Service.KIND.describe(key) + " to " + socket.podName()
                                            + " any more");
                }
            }
        }
    }

    private Rules build() {
        Service service = network.api().store(Service.KIND).get(key);
        Service.Port port = service == null ? null : name.portOf(service);
        if (service == null || port == null) {
            return none(
                    Cause.SERVICE_MISCONFIGURED,
                    null,
                    () -> service == null ? "did not exist" : "had no such TCP port");
        }
        List<Socket> ready = new ArrayList<>();
        List<Socket> terminating = new ArrayList<>();
        Socket unready = null;
        for (EndpointSlice slice : network.slicesOf(key)) {
            for (EndpointSlice.Port target : slice.ports()) {
                if (target.name().equals(port.name())) {
                    for (EndpointSlice.Endpoint endpoint : slice.endpoints()) {
                        if (endpoint.ready() || (endpoint.serving() && endpoint.terminating())) {
                            (endpoint.ready() ? ready : terminating).add(network.socketOf(endpoint, target.port()));
                        } else if (unready == null && !endpoint.terminating()) {
                            unready = network.socketOf(endpoint, target.port());
                        }
                    }
                }
            }
        }
        // With nothing ready, kube-proxy falls back on pods that terminate and still serve.
        List<Socket> backends = ready.isEmpty() ? terminating : ready;
        if (!backends.isEmpty()) {
            return new Rules(version, backends.toArray(Socket[]::new), Cause.NO_READY_ENDPOINTS, null, () -> "");
        }
        EmptyService diagnosis = new EmptyService(network.api(), service, port);
        String fault = diagnosis.misconfiguration();
        return fault == null
                ? none(Cause.NO_READY_ENDPOINTS, unready, diagnosis::describePods)
                : none(Cause.SERVICE_MISCONFIGURED, null, () -> fault);
    }

    private Rules none(Cause cause, @Nullable Socket unready, Supplier<String> why) {
        return new Rules(version, new Socket[0], cause, unready, () -> Service.KIND.describe(key) + " " + why.get());
    }
}
