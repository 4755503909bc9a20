package dev.podsim.network;

import dev.podsim.api.networking.ProxySettings;
import dev.podsim.engine.Durations;
import dev.podsim.engine.EventQueue;
import dev.podsim.engine.RandomStream;
import dev.podsim.engine.Seed;
import dev.podsim.measure.Blame;
import dev.podsim.measure.Hop;
import dev.podsim.spec.ClientPolicy;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The ingress's way to one port of a Service: round robin over the ready pods, on connections that it keeps. */
final class Upstream implements Transport {
    private static final ClientPolicy.Connections CONNECTIONS =
            new ClientPolicy.Connections(1, false, Durations.HOUR, Durations.MINUTE, Durations.NEVER);

    /** One address, and the connections to it that carry no request: open ones first, the last used in front. */
    private record Peer(Dialer address, ArrayDeque<Connection> spare) implements Dialer {
        Peer(Dialer address) {
            this(address, new ArrayDeque<>());
        }

        @Override
        public @Nullable Socket dial(Request request, RandomStream random) {
            return address.dial(request, random);
        }
    }

    final ServicePort service;
    final ProxySettings settings;
    final Client client;

    private final boolean throughService;
    private final EventQueue queue;
    private final Routers routers;
    private final RandomStream random;
    private Rules rules;
    private List<Peer> peers = List.of();
    private int turn;

    /** With {@code clusterIp}, that is its only peer. */
    Upstream(ServicePort service, @Nullable Route clusterIp, ProxySettings settings, Network network, Seed seed) {
        this.service = service;
        this.settings = settings;
        throughService = clusterIp != null;
        queue = network.queue();
        random = seed.stream("routing");
        ClientPolicy policy = new ClientPolicy(settings.readTimeout(), ClientPolicy.Retries.NONE, CONNECTIONS);
        client = network.client(Hop.fromOutside(service.key(), policy), this, seed);
        rules = service.rules();
        peers = clusterIp == null ? peersOf(rules) : List.of(new Peer(clusterIp));
        routers = network.routers();
        if (!throughService) {
            routers.add(() -> rules.ready);
            routers.changed(Rules.NONE, rules.ready);
        }
    }

    boolean isBehind(Rules newer) {
        return !throughService && newer.version > rules.version;
    }

    void apply(Rules newer) {
        if (!isBehind(newer)) {
            return;
        }
        if (!Arrays.equals(rules.ready, newer.ready)) {
            service.tellDropped(rules.ready, newer.ready, "the ingress does not route", "a pod left the ingress");
            peers = peersOf(newer);
            turn = peers.isEmpty() ? 0 : random.nextInt(peers.size());
        }
        routers.changed(rules.ready, newer.ready);
        rules = newer;
    }

    /** The pods that stay keep their connections. */
    private List<Peer> peersOf(Rules wanted) {
        Map<Dialer, Peer> known = new HashMap<>();
        peers.forEach(peer -> known.put(peer.address, peer));
        return Stream.of(wanted.ready)
                .map(socket -> known.computeIfAbsent(socket, Peer::new))
                .toList();
    }

    /** Whether it has a pod to send to. If not, it says why. */
    boolean hasPeer(Blame otherwise) {
        if (peers.isEmpty()) {
            rules.blameEmptiness(otherwise);
            otherwise.crossed(client.hop, queue.now(), Durations.NEVER);
        }
        return !peers.isEmpty();
    }

    @Override
    public void begin(Request request) {
        turn = turn + 1 == peers.size() ? 0 : turn + 1;
        Peer peer = peers.get(turn);
        Connection connection = peer.spare.poll();
        if (connection == null) {
            connection = new Connection(peer, CONNECTIONS, settings.connectTimeout(), queue, random);
        }
        connection.send(request);
    }

    @Override
    public void released(Connection connection) {
        ArrayDeque<Connection> spare = ((Peer) connection.dialer).spare;
        if (connection.isOpen()) {
            spare.addFirst(connection);
        } else {
            spare.addLast(connection);
        }
    }
}
