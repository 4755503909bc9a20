package dev.podsim.api;

import dev.podsim.api.meta.ApiObject;
import dev.podsim.api.meta.Kind;
import dev.podsim.api.meta.ObjectMeta;
import dev.podsim.document.Field;
import dev.podsim.document.Mapping;
import org.jspecify.annotations.Nullable;

/** Does to a manifest what the API server does: checks its fields, fills in defaults, and validates. */
public final class ObjectDecoder {
    private ObjectDecoder() {}

    /**
     * The object that creating this manifest would store.
     *
     * @throws BadInputException with everything that is wrong with it
     */
    public static ApiObject decode(Mapping manifest) {
        return decode(kindOf(manifest), manifest, null);
    }

    /**
     * What replacing {@code current} by this manifest would store. Its status and the server's stamps are kept.
     *
     * @throws BadInputException with everything that is wrong with it, changes to immutable fields included
     */
    public static ApiObject decodeUpdate(ApiObject current, Mapping manifest) {
        return decode(current.kind(), manifest, current);
    }

    private static Kind<?> kindOf(Mapping manifest) {
        return Field.decode(
                manifest,
                "",
                root -> Kinds.of(
                        root.get("apiVersion").required().text(),
                        root.get("kind").required().text()));
    }

    private static <T extends ApiObject> T decode(Kind<T> kind, Mapping manifest, @Nullable ApiObject current) {
        Mapping written = manifest.withoutNulls();
        String subject = kind + "/" + written.mapping("metadata").text("name");
        return Field.decode(kind.codec().withDefaults(written), subject, root -> {
            ObjectMeta metadata = ObjectMeta.decode(root.get("metadata"), kind);
            if (current == null) {
                return kind.codec().decode(metadata, root);
            }
            if (!metadata.key().equals(current.key())) {
                root.get("metadata").reject("name and namespace are immutable");
            }
            T wanted =
                    kind.codec().decode(metadata.withStamps(current.metadata().stamps()), root);
            return kind.codec().update(kind.cast(current), wanted, root);
        });
    }
}
