package dev.podsim.api.core;

import dev.podsim.api.meta.ApiObject;
import java.util.Map;

/** A ConfigMap or a Secret: named values that pods read. */
public sealed interface Config extends ApiObject permits ConfigMap, Secret {
    /** What a container's environment can take from it, by key. */
    Map<String, String> variables();

    /** Whether a volume can make a file of this key. */
    default boolean hasFile(String key) {
        return content().mapping("data").has(key)
                || content().mapping("binaryData").has(key);
    }
}
