package dev.podsim.api.apiextensions;

import dev.podsim.api.meta.Kind;
import dev.podsim.api.meta.Unstructured;
import dev.podsim.api.registry.ApiResource;
import dev.podsim.api.structural.JsonSchema;
import dev.podsim.api.structural.Shapes;
import dev.podsim.document.Mapping;
import dev.podsim.document.Scalar;
import dev.podsim.document.Value;
import java.util.List;
import java.util.function.BiConsumer;

/** Turns a definition into the resources that the API server serves for it. */
public final class ServedVersions {
    private ServedVersions() {}

    /** The kind of its objects, at its storage version. */
    public static Kind<Unstructured> kindOf(CustomResourceDefinition definition, DefinitionNames names) {
        return Unstructured.kind(
                definition.group() + "/" + definition.storageVersions().get(0),
                names.kind(),
                names.plural(),
                definition.spec().text("scope").equals("Cluster") ? Kind.Scope.CLUSTER : Kind.Scope.NAMESPACED);
    }

    /**
     * One resource for each version that has {@code served: true}.
     *
     * @param unchecked hears of each rule or pattern that a write needs and podsim cannot check, and of why
     */
    public static List<ApiResource> of(
            CustomResourceDefinition definition, DefinitionNames names, BiConsumer<String, String> unchecked) {
        Kind<Unstructured> kind = kindOf(definition, names);
        return definition.versions().stream()
                .filter(version -> Value.of(true).equals(version.get("served")))
                .map(version -> resourceOf(version, kind, names, unchecked))
                .toList();
    }

    private static ApiResource resourceOf(
            Mapping version, Kind<?> kind, DefinitionNames names, BiConsumer<String, String> unchecked) {
        JsonSchema schema = VersionChecks.schemaOf(version);
        boolean hasStatus = VersionChecks.hasStatus(version);
        ApiResource.Scale scale = version.mapping("subresources").get("scale") instanceof Mapping paths
                ? new ApiResource.Scale(
                        paths.text("specReplicasPath"),
                        paths.text("statusReplicasPath"),
                        paths.text("labelSelectorPath"))
                : null;
        return new ApiResource(
                kind,
                kind.group() + "/" + version.text("name"),
                new ApiResource.Names(names.plural(), names.singular(), names.shortNames(), names.categories()),
                ApiResource.CUSTOM_VERBS,
                hasStatus,
                scale,
                version.sequence("additionalPrinterColumns").mappings().stream()
                        .map(ServedVersions::columnOf)
                        .toList(),
                version.sequence("selectableFields").mappings().stream()
                        .map(field -> field.text("jsonPath").substring(1))
                        .toList(),
                Shapes.of(schema),
                new StructuralSchema(schema, hasStatus, scale, unchecked),
                ApiResource.Origin.DEFINED);
    }

    private static ApiResource.Column columnOf(Mapping column) {
        return new ApiResource.Column(
                column.text("name"),
                column.text("type"),
                column.text("format"),
                column.text("description"),
                column.get("priority") instanceof Scalar scalar && scalar.value() instanceof Long priority
                        ? priority.intValue()
                        : 0,
                column.text("jsonPath"));
    }
}
