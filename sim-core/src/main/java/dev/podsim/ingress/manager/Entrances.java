package dev.podsim.ingress.manager;

import dev.podsim.api.meta.ObjectKey;
import dev.podsim.apiserver.ApiServer;
import dev.podsim.engine.Seed;
import dev.podsim.ingress.Edge;
import dev.podsim.ingress.Translator;
import dev.podsim.ingress.UnknownTranslator;
import dev.podsim.ingress.gateway.GatewayTranslator;
import dev.podsim.ingress.nginx.NginxTranslator;
import dev.podsim.measure.Hop;
import dev.podsim.network.Client;
import dev.podsim.result.Assumption;
import dev.podsim.routing.LoadBalancer;
import dev.podsim.routing.Network;
import dev.podsim.routing.ServicePort;
import dev.podsim.spec.RequestLine;
import dev.podsim.spec.ServiceName;
import dev.podsim.spec.Traffic;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the way in for each entry of {@code traffic}, and starts the ingress controllers if one needs them. */
public final class Entrances {
    private final Network network;
    private final Seed seed;
    private @Nullable Edge edge;

    public Entrances(Network network, Seed seed) {
        this.network = network;
        this.seed = seed.child("ingress");
    }

    /** The client of an entry of {@code traffic}, which enters through these nodes unless the edge takes it. */
    public Client client(Traffic traffic, List<String> nodes, Seed own) {
        if (!(traffic.target() instanceof ServiceName name)) {
            Hop hop = Hop.fromOutside(null, traffic.line(), traffic.client());
            return network.client(hop, List.of(edge(nodes.get(0)).entrance(traffic.line())), own);
        }
        ObjectKey service = name.seenFrom(ObjectKey.DEFAULT_NAMESPACE);
        Hop hop = Hop.fromOutside(service, traffic.line(), traffic.client());
        ServicePort port = network.port(new ServicePort.Name(service, name.port(), traffic.nodePort()));
        Traffic.Balancer lags = traffic.loadBalancer();
        return lags == null
                ? network.client(hop, nodes.stream().map(node -> network.route(node, port)).toList(), own)
                : network.client(hop, List.of(new LoadBalancer(port, lags, network)), own);
    }

    /** Whether some route has, at some time, taken these requests from outside. */
    public boolean hasRouted(RequestLine line) {
        return edge != null && edge.hasRouted(line);
    }

    /** The guesses behind the ways in that were used. */
    public List<Assumption> assumed() {
        return edge == null ? List.of() : edge.assumed();
    }

    private Edge edge(String node) {
        if (edge == null) {
            ApiServer api = network.api();
            List<Translator> translators = List.of(
                    new NginxTranslator(api, seed),
                    new UnknownTranslator(api),
                    new GatewayTranslator(api));
            edge = new Edge(network, translators, node, seed);
        }
        return edge;
    }
}
