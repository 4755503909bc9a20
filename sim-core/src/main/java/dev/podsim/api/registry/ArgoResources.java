package dev.podsim.api.registry;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the definitions of Argo Rollouts say of their kinds, for a cluster that is not given those definitions. */
final class ArgoResources {
    private ArgoResources() {}

    /** The resource with its short name, its columns and its scale, if it is one of those kinds. */
    static ApiResource completed(ApiResource plain) {
        ApiResource.Column age = new ApiResource.Column("Age", "date", "", "", 0, ".metadata.creationTimestamp");
        return switch (plain.kind().name()) {
            case "Rollout" ->
                with(
                        plain,
                        "ro",
                        new ApiResource.Scale(".spec.replicas", ".status.HPAReplicas", ".status.selector"),
                        List.of(
                                count("Desired", ".spec.replicas"),
                                count("Current", ".status.replicas"),
                                count("Up-to-date", ".status.updatedReplicas"),
                                count("Available", ".status.availableReplicas"),
                                age));
            case "AnalysisRun" ->
                with(
                        plain,
                        "ar",
                        null,
                        List.of(new ApiResource.Column("Status", "string", "", "", 0, ".status.phase"), age));
            default -> plain;
        };
    }

    private static ApiResource.Column count(String name, String path) {
        return new ApiResource.Column(name, "integer", "", "", 0, path);
    }

    private static ApiResource with(
            ApiResource plain, String shortName, ApiResource.@Nullable Scale scale, List<ApiResource.Column> columns) {
        ApiResource.Names names =
                new ApiResource.Names(plain.names().plural(), plain.names().singular(), List.of(shortName), List.of());
        return new ApiResource(
                plain.kind(),
                plain.apiVersion(),
                names,
                plain.verbs(),
                true,
                scale,
                columns,
                List.of(),
                null,
                null,
                plain.origin());
    }
}
