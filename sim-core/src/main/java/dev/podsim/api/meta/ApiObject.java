package dev.podsim.api.meta;

import dev.podsim.document.Mapping;
import dev.podsim.engine.Calendar;
import java.util.Map;

/**
 * An immutable Kubernetes object. It keeps everything that was written, in {@link #content}, beside the typed fields
 * that the model uses. Its times are those of the simulation's clock.
 */
public interface ApiObject {
    /** Its type. */
    Kind<?> kind();

    /** Its {@code metadata}. */
    ObjectMeta metadata();

    /** A copy with other metadata. */
    ApiObject withMetadata(ObjectMeta metadata);

    /** Its top-level fields other than apiVersion, kind, metadata and status: mostly just {@code spec}. */
    Mapping content();

    /** Whether the other has the same {@link #content}. */
    default boolean hasSameContent(ApiObject other) {
        return content().equals(other.content());
    }

    /** Its {@code status} as Kubernetes writes it; empty if the kind has none. */
    default Mapping statusDocument(Calendar calendar) {
        return Mapping.EMPTY;
    }

    /** Its namespace and name. */
    default ObjectKey key() {
        return metadata().key();
    }

    /** Its {@code metadata.name}. */
    default String name() {
        return metadata().name();
    }

    /** Its {@code metadata.namespace}. */
    default String namespace() {
        return metadata().namespace();
    }

    /** What tells it from an earlier object of the same name. */
    default long uid() {
        return metadata().uid();
    }

    /** Its {@code metadata.labels}. */
    default Map<String, String> labels() {
        return metadata().labels();
    }

    /** Whether it has a deletionTimestamp. */
    default boolean isTerminating() {
        return metadata().isTerminating();
    }

    /** For messages: {@code Deployment/web}, or {@code shop/Deployment/web} outside the default namespace. */
    default String describe() {
        return kind().describe(key());
    }

    /** What a user could write to get this object: no status, and none of the metadata that the server sets. */
    default Mapping toManifest() {
        return kind().typeMeta().with("metadata", metadata().toManifest()).withAll(content());
    }

    /** The whole object, as the API server would return it. */
    default Mapping toDocument(Calendar calendar) {
        Mapping document = kind().typeMeta()
                .with("metadata", metadata().toDocument(calendar))
                .withAll(content());
        Mapping status = statusDocument(calendar);
        return status.isEmpty() ? document : document.with("status", status);
    }
}
