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
import org.jspecify.annotations.Nullable;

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

    /** The body, with the type, the namespace and the name that the path gives it. Its own must not differ. */
    Mapping addressed(@Nullable Value body) {
        if (!(body instanceof Mapping document)) {
            throw new ApiException("the body of the request must be an object");
        }
        Mapping typed = document.withoutNulls()
                .withDefault("apiVersion", resource.apiVersion())
                .withDefault("kind", resource.kind().name());
        if (!typed.text("apiVersion").equals(resource.apiVersion())) {
            throw new ApiException("the API version in the data (" + typed.text("apiVersion")
                    + ") does not match the expected API version (" + resource.apiVersion() + ")");
        }
        if (!typed.text("kind").equals(resource.kind().name())) {
            throw new ApiException(typed.text("kind") + " cannot be handled as a " + resource.kind());
        }
        Mapping metadata = typed.mapping("metadata");
        if (!isCollection() && !metadata.text("name").equals(name)) {
            throw new ApiException("the name of the object (" + metadata.text("name")
                    + ") does not match the name on the URL (" + name + ")");
        }
        if (!namespace.isEmpty()
                && !metadata.withDefault("namespace", namespace)
                        .text("namespace")
                        .equals(namespace)) {
            throw new ApiException(
                    "the namespace of the provided object does not match the namespace sent on the request");
        }
        return document.with("apiVersion", resource.apiVersion())
                .with("kind", resource.kind().name())
                .with(
                        "metadata",
                        namespace.isEmpty() ? metadata.without("namespace") : metadata.with("namespace", namespace));
    }
}
