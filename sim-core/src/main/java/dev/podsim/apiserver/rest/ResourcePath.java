package dev.podsim.apiserver.rest;

import dev.podsim.api.core.Pod;
import dev.podsim.api.meta.ObjectKey;
import dev.podsim.api.registry.ApiResource;
import dev.podsim.api.registry.KindRegistry;
import dev.podsim.apiserver.ApiException;
import dev.podsim.document.Mapping;
import dev.podsim.document.Value;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a request's path names.
 *
 * @param namespace empty for all namespaces, and for a resource that has none
 * @param name empty for the collection
 */
public record ResourcePath(ApiResource resource, String namespace, String name, String subresource) {
    private static final Pattern SYNTAX = Pattern.compile("/(?:api/(?<core>[^/]+)|apis/(?<group>[^/]+/[^/]+))"
            + "(?:/namespaces/(?<namespace>[^/]+)(?!/(?:status|finalize)/?$))?"
            + "/(?<plural>[^/]+)(?:/(?<name>[^/]+)(?:/(?<subresource>[^/]+))?)?/?");

    /** Throws 404 for a path that names nothing which is served. */
    public static ResourcePath parse(String path, KindRegistry kinds) {
        Matcher parts = SYNTAX.matcher(path);
        if (!parts.matches()) {
            throw unknown();
        }
        ApiResource resource = kinds.at(
                        Objects.requireNonNullElse(parts.group("core"), parts.group("group")), parts.group("plural"))
                .orElseThrow(ResourcePath::unknown);
        ResourcePath parsed = new ResourcePath(
                resource,
                Objects.toString(parts.group("namespace"), ""),
                Objects.toString(parts.group("name"), ""),
                Objects.toString(parts.group("subresource"), ""));
        boolean scoped = resource.kind().isNamespaced()
                ? parsed.isCollection() || !parsed.namespace.isEmpty()
                : parsed.namespace.isEmpty();
        if (!scoped || !parsed.hasItsSubresource()) {
            throw unknown();
        }
        return parsed;
    }

    private boolean hasItsSubresource() {
        return switch (subresource) {
            case "" -> true;
            case "status" -> resource.hasStatus();
            case "scale" -> resource.scale() != null;
            case "eviction", "binding", "resize" -> resource.kind().equals(Pod.KIND);
            default -> false;
        };
    }

    private static ApiException unknown() {
        return new ApiException(404, "NotFound", "the server could not find the requested resource", List.of());
    }

    boolean isCollection() {
        return name.isEmpty();
    }

    ObjectKey key() {
        return new ObjectKey(namespace, name);
    }

    /** A decoded body, with the namespace that the path gives it. Its own name and namespace must not differ. */
    Mapping addressed(Mapping document) {
        Mapping metadata = document.mapping("metadata");
        if (!namespace.isEmpty()
                && !metadata.withDefault("namespace", namespace)
                        .text("namespace")
                        .equals(namespace)) {
            throw new ApiException(
                    "the namespace of the provided object does not match the namespace sent on the request");
        }
        if (!isCollection() && !metadata.text("name").equals(name)) {
            throw new ApiException("the name of the object ("
                    + (metadata.has("name")
                            ? metadata.text("name") + ") does not match the name on the URL (" + name + ")"
                            : name + " based on URL) was undeterminable: name must be provided"));
        }
        Mapping placed = namespace.isEmpty() ? metadata.without("namespace") : metadata.with("namespace", namespace);
        List<Value> owners =
                metadata.sequence("ownerReferences").items().stream().distinct().toList();
        return document.with("metadata", owners.isEmpty() ? placed : placed.with("ownerReferences", owners));
    }
}
