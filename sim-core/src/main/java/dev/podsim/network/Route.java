package dev.podsim.network;

import dev.podsim.engine.RandomStream;
import dev.podsim.result.Failure;

/** One node's view of one port of a Service. */
public final class Route {
    final ServicePort target;
    Rules rules;

    Route(ServicePort target) {
        this.target = target;
        rules = target.rules();
    }

    /** Whether a request sent now would be answered properly: what a health check finds out. */
    public boolean isHealthy(RandomStream random) {
        Socket[] backends = rules.backends;
        return backends.length > 0 && backends[random.nextInt(backends.length)].isHealthy();
    }

    /** Opens a connection as iptables does: to a backend at random, with no retry and no health check. */
    void connect(Request request, RandomStream random) {
        Socket[] backends = rules.backends;
        if (backends.length == 0) {
            rules.blameEmptiness(request.blame());
            request.fail(Failure.NO_ENDPOINTS);
        } else {
            request.client.transmit(request, backends[random.nextInt(backends.length)]);
        }
    }
}
