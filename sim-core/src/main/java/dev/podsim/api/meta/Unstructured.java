package dev.podsim.api.meta;

import dev.podsim.document.Mapping;

/** An object of a kind that the model has no record for. It is stored, and can be read, patched and deleted. */
public record Unstructured(Kind<Unstructured> kind, ObjectMeta metadata, Mapping content) implements ApiObject {
    /** A kind whose objects are unstructured. */
    public static Kind<Unstructured> kind(String apiVersion, String name, Kind.Scope scope) {
        return new Kind<>(
                apiVersion,
                name,
                scope,
                Unstructured.class,
                (metadata, manifest) -> new Unstructured(
                        kind(apiVersion, name, scope),
                        metadata,
                        manifest.mapping().without("apiVersion", "kind", "metadata", "status")));
    }

    @Override
    public Unstructured withMetadata(ObjectMeta metadata) {
        return new Unstructured(kind, metadata, content);
    }
}
