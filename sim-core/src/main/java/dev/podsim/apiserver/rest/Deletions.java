package dev.podsim.apiserver.rest;

import dev.podsim.api.core.Pod;
import dev.podsim.api.meta.ApiObject;
import dev.podsim.api.meta.FieldError;
import dev.podsim.api.meta.Uids;
import dev.podsim.api.registry.ApiResource;
import dev.podsim.apiserver.ApiException;
import dev.podsim.apiserver.ApiRequest;
import dev.podsim.apiserver.ApiServer;
import dev.podsim.apiserver.DeleteOptions;
import dev.podsim.apiserver.Evictions;
import dev.podsim.document.Mapping;
import dev.podsim.document.Value;
import java.util.List;
import java.util.Set;

/** Answers delete, deletecollection and eviction. */
record Deletions(RestStorage storage, Lister lister) {
    /** For these the server answers with the object even when it is gone at once. */
    private static final Set<String> SHOWN_WHEN_GONE = Set.of(
            "pods",
            "services",
            "serviceaccounts",
            "persistentvolumes",
            "persistentvolumeclaims",
            "resourcequotas",
            "podtemplates");

    /** For compatibility, their dependents are orphaned unless the request says otherwise. */
    private static final Set<String> ORPHANING = Set.of("jobs.batch", "replicationcontrollers");

    /** The DeleteOptions in the body of a delete or of an eviction; none for any other request. */
    static Mapping optionsOf(ApiRequest request, ResourcePath path) {
        Mapping body = request.body() instanceof Mapping mapping ? mapping : Mapping.EMPTY;
        return request.method().equals("DELETE")
                ? body
                : path.subresource().equals("eviction") ? body.mapping("deleteOptions") : Mapping.EMPTY;
    }

    Mapping delete(ApiObject current, ApiRequest request, ResourcePath path) {
        ApiResource resource = path.resource();
        ApiObject deleted = storage.delete(current, checkedOptions(current, request, path));
        boolean stays = ApiServer.outlastsDeletion(deleted);
        if (stays || SHOWN_WHEN_GONE.contains(resource.qualified())) {
            return storage.documents().of(resource, stays || deleted instanceof Pod ? deleted : current);
        }
        return success(Mapping.of(
                        "name",
                        current.name(),
                        "group",
                        resource.kind().group(),
                        "kind",
                        resource.names().plural(),
                        "uid",
                        Uids.format(current.uid()))
                .omitEmpty());
    }

    Mapping deleteCollection(ApiRequest request, ResourcePath path) {
        Mapping before = lister.list(path, request);
        for (ApiObject object : lister.objects(
                path, new ListFilter(path, request), storage.api().writes())) {
            storage.delete(object, checkedOptions(object, request, path));
        }
        return before;
    }

    Mapping evict(ApiObject pod, ApiRequest request, ResourcePath path) {
        if (!(request.body() instanceof Mapping body)
                || !body.mapping("metadata").text("name").equals(pod.name())) {
            throw new ApiException("name in URL does not match name in Eviction object");
        }
        Evictions.Answer answer = storage.api().evictions().evict((Pod) pod, checkedOptions(pod, request, path));
        return switch (answer.status()) {
            case EVICTED -> success(Mapping.EMPTY).with("code", 201);
            case BLOCKED ->
                throw new ApiException(
                        429,
                        "TooManyRequests",
                        answer.message(),
                        List.of(new FieldError("DisruptionBudget", "", answer.message())));
            case ERROR -> throw new ApiException(500, "", answer.message(), List.of());
        };
    }

    static Mapping success(Mapping details) {
        return Mapping.of(
                "kind",
                "Status",
                "apiVersion",
                "v1",
                "metadata",
                Mapping.EMPTY,
                "status",
                "Success",
                "details",
                details.isEmpty() ? null : details);
    }

    private static DeleteOptions checkedOptions(ApiObject object, ApiRequest request, ResourcePath path) {
        Mapping options = ((Mapping) Value.of(request.query()))
                .withAll(optionsOf(request, path).withoutNulls());
        Preconditions.in(options.mapping("preconditions")).checkDelete(object);
        String grace = options.text("gracePeriodSeconds");
        if (!grace.matches("(-?\\d{1,9})?")) {
            throw new ApiException("gracePeriodSeconds must be a whole number");
        }
        // A negative grace period is one second.
        int seconds = grace.isEmpty() ? -1 : grace.startsWith("-") ? 1 : Integer.parseInt(grace);
        return new DeleteOptions(propagationOf(options, path.resource()), seconds);
    }

    private static DeleteOptions.Propagation propagationOf(Mapping options, ApiResource resource) {
        String policy = options.text("propagationPolicy");
        return switch (policy) {
            case "Background" -> DeleteOptions.Propagation.BACKGROUND;
            case "Foreground" -> DeleteOptions.Propagation.FOREGROUND;
            case "Orphan" -> DeleteOptions.Propagation.ORPHAN;
            case "" ->
                (options.has("orphanDependents")
                                ? options.text("orphanDependents").equals("true")
                                : ORPHANING.contains(resource.qualified()))
                        ? DeleteOptions.Propagation.ORPHAN
                        : DeleteOptions.Propagation.BACKGROUND;
            default ->
                throw new ApiException(
                        422,
                        "Invalid",
                        "DeleteOptions.meta.k8s.io \"\" is invalid: propagationPolicy: Unsupported value: \"" + policy
                                + "\": supported values: \"Foreground\", \"Background\", \"Orphan\", \"nil\"",
                        List.of());
        };
    }
}
