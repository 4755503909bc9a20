package dev.podsim.server.discovery;

import dev.podsim.api.registry.ApiResource;
import dev.podsim.api.schema.BuiltInKind.Subresource;
import dev.podsim.document.Mapping;
import java.util.ArrayList;
import java.util.List;

/** Discovery with a document for each group and each version. */
final class LegacyDiscovery {
    private LegacyDiscovery() {}

    static Mapping coreVersions() {
        return Mapping.of("kind", "APIVersions", "versions", List.of("v1"), "serverAddressByClientCIDRs", List.of());
    }

    static Mapping groups(List<GroupVersion> versions) {
        return typed("APIGroupList")
                .with(
                        "groups",
                        GroupVersion.byGroup(versions).stream()
                                .map(LegacyDiscovery::versionsOf)
                                .toList());
    }

    static Mapping group(List<GroupVersion> versions) {
        return typed("APIGroup").withAll(versionsOf(versions));
    }

    static Mapping resources(GroupVersion version) {
        List<Mapping> resources = new ArrayList<>();
        for (ApiResource resource : version.resources()) {
            ApiResource.Names names = resource.names();
            resources.add(entry(resource, names.plural(), names.singular())
                    .withAll(Mapping.of("kind", resource.kind().name(), "verbs", resource.verbs()))
                    .withAll(aliases(names)));
            for (Subresource part : resource.subresources()) {
                resources.add(entry(resource, names.plural() + "/" + part.name(), "")
                        .withAll(
                                part.apiVersion().equals(resource.apiVersion())
                                        ? Mapping.of("kind", part.kind())
                                        : GroupVersion.groupVersionKind(part.apiVersion(), part.kind()))
                        .with("verbs", part.verbs()));
            }
        }
        return typed("APIResourceList")
                .withAll(Mapping.of("groupVersion", version.apiVersion(), "resources", resources));
    }

    static Mapping aliases(ApiResource.Names names) {
        return Mapping.of("shortNames", names.shortNames(), "categories", names.categories())
                .omitEmpty();
    }

    private static Mapping entry(ApiResource resource, String name, String singular) {
        return Mapping.of(
                "name",
                name,
                "singularName",
                singular,
                "namespaced",
                resource.kind().isNamespaced());
    }

    private static Mapping versionsOf(List<GroupVersion> group) {
        List<Mapping> versions = group.stream()
                .map(each -> Mapping.of("groupVersion", each.apiVersion(), "version", each.version()))
                .toList();
        return Mapping.of("name", group.get(0).group(), "versions", versions, "preferredVersion", versions.get(0));
    }

    private static Mapping typed(String kind) {
        return Mapping.of("kind", kind, "apiVersion", "v1");
    }
}
