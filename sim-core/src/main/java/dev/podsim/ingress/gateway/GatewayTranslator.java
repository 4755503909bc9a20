package dev.podsim.ingress.gateway;

import dev.podsim.api.meta.ApiObject;
import dev.podsim.api.networking.HostIndex;
import dev.podsim.api.networking.HttpRoute;
import dev.podsim.apiserver.ApiServer;
import dev.podsim.document.Field;
import dev.podsim.document.Problems;
import dev.podsim.engine.Durations;
import dev.podsim.ingress.RuleTable;
import dev.podsim.ingress.Translator;
import dev.podsim.network.proxy.Balancing;
import dev.podsim.network.proxy.ErrorStatuses;
import dev.podsim.network.proxy.ProxyPolicy;
import dev.podsim.routing.Pace;
import dev.podsim.spec.ClientPolicy;

/** Serves HTTPRoutes as the Gateway API specifies them. */
public final class GatewayTranslator implements Translator {
    private final ApiServer api;

    public GatewayTranslator(ApiServer api) {
        this.api = api;
    }

    @Override
    public Pace pace() {
        return Pace.throttled(Durations.SECOND, now -> 50 * Durations.MILLISECOND);
    }

    @Override
    public boolean watches(ApiObject object) {
        return object instanceof HttpRoute;
    }

    @Override
    public RouteTable read() {
        RuleTable table = new RuleTable(HostIndex.Wildcard.ANY_LABELS, (rule, upstreams) -> {
            Field timeouts = Field.root(rule.rule().written(), "", new Problems()).get("timeouts");
            ProxyPolicy policy = new ProxyPolicy(
                    new ClientPolicy(
                            HttpRoute.timeout(timeouts.get("backendRequest"), Durations.NEVER),
                            HttpRoute.timeout(timeouts.get("request"), Durations.NEVER),
                            ClientPolicy.Retries.NONE,
                            ClientPolicy.Connections.ofProxy(false, Durations.NEVER, Durations.HOUR)),
                    10 * Durations.SECOND,
                    Balancing.ROUND_ROBIN,
                    ErrorStatuses.ENVOY);
            return rule.action(
                    upstreams.proxy(), 500, backend -> upstreams.toPods(backend.service(), backend.port(), policy));
        });
        api.store(HttpRoute.KIND).list().forEach(table::add);
        return table;
    }
}
