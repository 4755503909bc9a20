package dev.podsim.api.networking;

import dev.podsim.api.meta.ApiObject;
import java.util.List;

/** An object that says where HTTP requests from outside go: an Ingress or an HTTPRoute. */
public sealed interface HttpRouting extends ApiObject permits Ingress, HttpRoute {
    /** The rank of a host that does not match. */
    int NO_MATCH = -1;

    /** In the order in which they were written. */
    List<HttpRule> rules();

    /** The hosts that it claims. An empty one stands for any. */
    default List<String> hosts() {
        return rules().stream().map(HttpRule::host).toList();
    }

    /** How well the best of its hosts matches the one that is requested. */
    default int rank(String requested) {
        return hosts().stream().mapToInt(host -> rank(host, requested)).max().orElse(NO_MATCH);
    }

    /** Higher for a closer match. A wildcard stands for one label in an Ingress, and for any number in an HTTPRoute. */
    default int rank(String host, String requested) {
        if (host.isEmpty()) {
            return 0;
        }
        if (!host.startsWith("*")) {
            return host.equals(requested) ? Integer.MAX_VALUE : NO_MATCH;
        }
        String suffix = host.substring(1);
        boolean matches = requested.endsWith(suffix)
                && (this instanceof HttpRoute || requested.indexOf('.') == requested.length() - suffix.length());
        return matches ? suffix.length() : NO_MATCH;
    }
}
