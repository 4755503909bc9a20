package dev.podsim.api;

import dev.podsim.api.meta.ApiObject;
import dev.podsim.document.Field;
import dev.podsim.document.Mapping;
import java.util.List;
import java.util.Objects;

/** The rule for updates of a ConfigMap or a Secret that says {@code immutable: true}. */
final class ImmutableConfig {
    private static final List<String> FROZEN = List.of("data", "binaryData", "stringData", "immutable");

    private ImmutableConfig() {}

    static void checkUpdate(ApiObject current, Field manifest) {
        Mapping before = current.content();
        if (current.kind().group().isEmpty() && before.text("immutable").equals("true")) {
            for (String name : FROZEN) {
                if (!Objects.equals(before.get(name), manifest.get(name).value())) {
                    manifest.get(name)
                            .reject(
                                    "field is immutable when `immutable` is set. Delete the object and create it again");
                }
            }
        }
    }
}
