package dev.podsim.api.networking;

import dev.podsim.api.meta.ApiObject;
import dev.podsim.api.meta.Unstructured;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An object that says where HTTP requests from outside go: an Ingress, an HTTPRoute or the like. */
public sealed interface HttpRouting extends ApiObject permits Ingress, HttpRoute, CustomRouting {
    /** The object's routes, or null if its kind has none. */
    static @Nullable HttpRouting of(ApiObject object) {
        return object instanceof HttpRouting routing
                ? routing
                : object instanceof Unstructured ? CustomRouting.of(object) : null;
    }

    /** In the order in which they were written. */
    List<HttpRule> rules();

    /** The hosts that it claims. An empty one stands for any. */
    default List<String> hosts() {
        return rules().stream().map(HttpRule::host).toList();
    }
}
