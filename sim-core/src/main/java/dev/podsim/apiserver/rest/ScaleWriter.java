package dev.podsim.apiserver.rest;

import dev.podsim.api.meta.ApiObject;
import dev.podsim.api.registry.ApiResource;
import dev.podsim.api.schema.BuiltInType;
import dev.podsim.api.schema.Shape;
import dev.podsim.apiserver.ApiException;
import dev.podsim.apiserver.fieldmanager.FieldManager;
import dev.podsim.apiserver.fieldmanager.ScaleOwners;
import dev.podsim.apiserver.strategy.Causes;
import dev.podsim.document.Mapping;
import dev.podsim.document.Scalar;
import dev.podsim.document.Value;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One client's write of an object's Scale, which becomes an update of its replicas and of who owns them. */
final class ScaleWriter {
    private static final String VERSION = "autoscaling/v1";
    private static final String KIND = "Scale";

    private final BuiltInType type = BuiltInType.named("autoscaling.v1.Scale");
    private final RestStorage storage;
    private final ResourcePath path;
    private final ApiResource resource;
    private final WriteOptions options;
    private final ApiObject current;
    private final String replicasPath;
    private final Mapping live;
    private final Mapping scale;

    ScaleWriter(RestStorage storage, ResourcePath path, WriteOptions options, ApiObject current) {
        this.storage = storage;
        this.path = path;
        this.options = options;
        this.current = current;
        resource = path.resource();
        replicasPath =
                Objects.requireNonNull(resource.scale()).specReplicasPath().substring(1);
        live = storage.documents().of(resource, current);
        scale = ScaleOwners.intoScale(live, replicasPath, ScaleSubresource.of(resource, live));
    }

    ApiObject put(@Nullable Value body) {
        return write(tracked(decoded(BodyDecoder.ofObject(KIND, "v1", options), body)));
    }

    ApiObject patch(PatchType patchType, Value patch) {
        if (patchType != PatchType.APPLY) {
            PatchType plain = patchType == PatchType.JSON ? patchType : PatchType.MERGE;
            return write(tracked(decoded(BodyDecoder.ofPatch(options), plain.applyTo(scale, patch, resource))));
        }
        Mapping configuration = PatchType.configuration(patch, VERSION, KIND);
        boolean custom = resource.origin() != ApiResource.Origin.BUILT_IN;
        if (custom && Documents.managedFieldsIn(scale).items().isEmpty()) {
            throw unconvertible();
        }
        Mapping merged = FieldManager.apply(
                shape(), scale, configuration, storage.managerOf(options), options.force(), List.of());
        if (custom && !merged.mapping("spec").equals(scale.mapping("spec"))) {
            throw unconvertible();
        }
        return write(decoded(BodyDecoder.ofApply(options), merged));
    }

    /** Kubernetes 1.34 fails so whenever an apply would change the Scale of a custom resource. */
    private static ApiException unconvertible() {
        return new ApiException(
                500,
                "",
                "failed to convert new object to proper version: request to convert CR to an invalid group/version: "
                        + VERSION,
                List.of());
    }

    private Mapping decoded(BodyDecoder decoder, @Nullable Value body) {
        return path.addressed(decoder.builtIn(type, VERSION, KIND, body));
    }

    private Mapping tracked(Mapping wanted) {
        return FieldManager.update(shape(), scale, wanted, storage.managerOf(options), List.of());
    }

    private Shape shape() {
        return type.shape();
    }

    private ApiObject write(Mapping wanted) {
        Value replicas = Objects.requireNonNullElse(wanted.mapping("spec").get("replicas"), Value.of(0));
        Causes causes = new Causes();
        boolean negative = replicas instanceof Scalar scalar && scalar.value() instanceof Long count && count < 0;
        if (negative && resource.origin() == ApiResource.Origin.BUILT_IN) {
            causes.invalid("spec.replicas", replicas, "must be greater than or equal to 0");
        }
        causes.throwIfAny(resource.kind(), current.name());
        Preconditions.in(wanted.mapping("metadata")).checkUpdate(current);
        Mapping object =
                ScaleOwners.intoObject(wanted, replicasPath, ScaleSubresource.withReplicas(resource, live, replicas));
        return new ClientWriter(storage, path, options).update(current, live, object);
    }
}
