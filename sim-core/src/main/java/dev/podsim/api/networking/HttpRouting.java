package dev.podsim.api.networking;

import dev.podsim.api.meta.ApiObject;
import java.util.List;

/** An object that says where HTTP requests from outside go: an Ingress or an HTTPRoute. */
public sealed interface HttpRouting extends ApiObject permits Ingress, HttpRoute {
    /** In the order in which they were written. */
    List<HttpRule> rules();

    /** The hosts that it claims. An empty one stands for any. */
    default List<String> hosts() {
        return rules().stream().map(HttpRule::host).toList();
    }
}
