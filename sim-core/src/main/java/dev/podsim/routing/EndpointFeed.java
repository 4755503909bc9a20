package dev.podsim.routing;

import dev.podsim.engine.RandomStream;
import dev.podsim.network.Routers;
import dev.podsim.network.Rules;
import dev.podsim.network.proxy.ProxyPolicy;
import dev.podsim.network.proxy.Upstream;
import java.util.Arrays;

/** Keeps an upstream's hosts in step with the ready pods of a Service. */
final class EndpointFeed implements ConfigSync.Feed {
    final Upstream upstream;

    private final ServicePort service;
    private final String proxy;
    private final Routers routers;
    private Rules rules;

    EndpointFeed(ServicePort service, ProxyPolicy policy, String proxy, Network network, RandomStream random) {
        this.service = service;
        this.proxy = proxy;
        rules = service.rules();
        upstream = new Upstream(policy, rules.ready(), blame -> rules.blameEmptiness(blame), network.queue(), random);
        routers = network.routers();
        routers.add(() -> rules.ready());
        routers.changed(Rules.NONE, rules.ready());
    }

    @Override
    public Runnable read() {
        Rules newer = service.rules();
        return () -> apply(newer);
    }

    private void apply(Rules newer) {
        if (newer.version() <= rules.version()) {
            return;
        }
        if (!Arrays.equals(rules.ready(), newer.ready())) {
            service.tellDropped(rules.ready(), newer.ready(), proxy + " does not route", "a pod left " + proxy);
            upstream.update(newer.ready());
        }
        routers.changed(rules.ready(), newer.ready());
        rules = newer;
    }
}
