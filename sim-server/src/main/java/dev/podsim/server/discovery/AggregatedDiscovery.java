package dev.podsim.server.discovery;

import dev.podsim.api.registry.ApiResource;
import dev.podsim.document.Mapping;
import java.util.List;

/** Discovery of many groups in one document, {@code apidiscovery.k8s.io/v2}. */
final class AggregatedDiscovery {
    private AggregatedDiscovery() {}

    static Mapping of(List<GroupVersion> versions) {
        return Mapping.of("kind", "APIGroupDiscoveryList", "apiVersion", "apidiscovery.k8s.io/v2")
                .with("metadata", Mapping.EMPTY)
                .with(
                        "items",
                        GroupVersion.byGroup(versions).stream()
                                .map(AggregatedDiscovery::group)
                                .toList());
    }

    private static Mapping group(List<GroupVersion> versions) {
        return Mapping.of(
                        "metadata", Mapping.of("name", versions.get(0).group()).omitEmpty())
                .with(
                        "versions",
                        versions.stream().map(AggregatedDiscovery::version).toList());
    }

    private static Mapping version(GroupVersion version) {
        List<Mapping> resources =
                version.resources().stream().map(AggregatedDiscovery::resource).toList();
        return Mapping.of("version", version.version(), "resources", resources, "freshness", "Current");
    }

    private static Mapping resource(ApiResource resource) {
        List<Mapping> subresources = resource.subresources().stream()
                .map(part -> Mapping.of("subresource", part.name())
                        .with("responseKind", responseKind(resource, part.apiVersion(), part.kind()))
                        .with("verbs", part.verbs()))
                .toList();
        return Mapping.of("resource", resource.names().plural())
                .with(
                        "responseKind",
                        responseKind(
                                resource, resource.apiVersion(), resource.kind().name()))
                .with("scope", resource.kind().isNamespaced() ? "Namespaced" : "Cluster")
                .with("singularResource", resource.names().singular())
                .with("verbs", resource.verbs())
                .withAll(LegacyDiscovery.aliases(resource.names()))
                .withAll(Mapping.of("subresources", subresources).omitEmpty());
    }

    /** A built-in resource leaves its own group and version empty. */
    private static Mapping responseKind(ApiResource resource, String apiVersion, String kind) {
        boolean own = resource.origin() == ApiResource.Origin.BUILT_IN && apiVersion.equals(resource.apiVersion());
        return GroupVersion.groupVersionKind(own ? "" : apiVersion, kind);
    }
}
