package dev.podsim.network.proxy;

import dev.podsim.engine.EventQueue;
import dev.podsim.engine.RandomStream;
import dev.podsim.measure.Blame;
import dev.podsim.network.Connection;
import dev.podsim.network.Dialer;
import dev.podsim.network.Request;
import dev.podsim.network.Transport;
import dev.podsim.spec.AttemptFailure;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The hosts among which a proxy balances, which Envoy calls a cluster. A watcher says who they are. */
public final class Upstream implements Transport {
    private final ProxyPolicy policy;
    private final EventQueue queue;
    private final RandomStream random;
    private final Consumer<Blame> whyEmpty;
    private Host[] hosts;
    private int turn;

    /** {@code whyEmpty} fills in the blame for a request that finds no host. */
    public Upstream(
            ProxyPolicy policy, Dialer[] addresses, Consumer<Blame> whyEmpty, EventQueue queue, RandomStream random) {
        this.policy = policy;
        this.whyEmpty = whyEmpty;
        this.queue = queue;
        this.random = random;
        hosts = Stream.of(addresses).map(Host::new).toArray(Host[]::new);
    }

    /** Replaces its hosts. Those that stay keep their connections, and attempts under way go on. */
    public void update(Dialer[] addresses) {
        Map<Dialer, Host> known = new IdentityHashMap<>(hosts.length);
        for (Host host : hosts) {
            known.put(host.address, host);
        }
        hosts = Stream.of(addresses)
                .map(address -> known.computeIfAbsent(address, Host::new))
                .toArray(Host[]::new);
        turn = hosts.length == 0 ? 0 : random.nextInt(hosts.length);
    }

    boolean hasHost() {
        return hosts.length > 0;
    }

    void blameEmptiness(Blame blame) {
        whyEmpty.accept(blame);
    }

    @Override
    public void begin(Request request) {
        if (hosts.length == 0) {
            blameEmptiness(request.blame());
            request.fail(AttemptFailure.NO_HEALTHY_HOST);
            return;
        }
        turn = turn + 1 == hosts.length ? 0 : turn + 1;
        policy.balancing().pick(hosts, turn, random).send(request, policy, queue, random);
    }

    @Override
    public void ended(Request request, @Nullable Connection connection) {
        if (connection != null) {
            ((Host) connection.dialer()).release(connection);
        }
    }
}
