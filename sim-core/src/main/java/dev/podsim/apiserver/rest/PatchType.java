package dev.podsim.apiserver.rest;

import dev.podsim.api.registry.ApiResource;
import dev.podsim.apiserver.ApiException;
import dev.podsim.apiserver.patch.JsonPatch;
import dev.podsim.apiserver.patch.Merge;
import dev.podsim.document.Mapping;
import dev.podsim.document.Value;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The four kinds of patch. */
public enum PatchType {
    JSON("application/json-patch+json"),
    MERGE("application/merge-patch+json"),
    STRATEGIC("application/strategic-merge-patch+json"),
    APPLY("application/apply-patch+yaml");

    private final String contentType;

    PatchType(String contentType) {
        this.contentType = contentType;
    }

    /** A custom resource has no merge keys, and so takes no strategic merge patch. */
    static PatchType of(String contentType, ApiResource resource) {
        List<PatchType> taken = Stream.of(values())
                .filter(type -> type != STRATEGIC || resource.origin() == ApiResource.Origin.BUILT_IN)
                .toList();
        return taken.stream()
                .filter(type -> contentType.startsWith(type.contentType))
                .findFirst()
                .orElseThrow(() -> new ApiException(
                        415,
                        "UnsupportedMediaType",
                        "the body of the request was in an unknown format - accepted media types include: "
                                + taken.stream().map(type -> type.contentType).collect(Collectors.joining(", ")),
                        List.of()));
    }

    /** The body of an apply, which must say what it is. */
    static Mapping configuration(Value patch, String apiVersion, String kind) {
        if (!(patch instanceof Mapping configuration)) {
            throw new ApiException("error decoding YAML: the patch must be an object");
        }
        String version = configuration.text("apiVersion");
        if (!version.equals(apiVersion) || !configuration.text("kind").equals(kind)) {
            throw new ApiException("invalid object type: " + (version.contains("/") ? "" : "/") + version + ", Kind="
                    + configuration.text("kind"));
        }
        return configuration;
    }

    /** The document with a patch of any kind but an apply. */
    Mapping applyTo(Mapping document, Value patch, ApiResource resource) {
        if (this == JSON) {
            try {
                return JsonPatch.of(patch).applyTo(document);
            } catch (IllegalArgumentException malformed) {
                throw new ApiException(String.valueOf(malformed.getMessage()));
            }
        }
        if (!(patch instanceof Mapping changes)) {
            throw new ApiException("the patch must be an object");
        }
        if (this == STRATEGIC && resource.origin() != ApiResource.Origin.BUILT_IN) {
            throw new ApiException(contentType + " is not supported by " + resource.qualified() + ". Add --type=merge");
        }
        return Merge.patched(document, changes, this == STRATEGIC ? resource.shape() : null);
    }
}
