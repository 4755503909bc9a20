package dev.podsim.apiserver.rest;

import dev.podsim.api.core.Pod;
import dev.podsim.api.meta.ApiObject;
import dev.podsim.api.meta.FieldError;
import dev.podsim.api.meta.Unstructured;
import dev.podsim.api.registry.ApiResource;
import dev.podsim.apiserver.ApiException;
import dev.podsim.apiserver.ApiRequest;
import dev.podsim.apiserver.ApiResponse;
import dev.podsim.apiserver.ApiServer;
import dev.podsim.apiserver.Observer;
import dev.podsim.document.BadInputException;
import dev.podsim.document.Mapping;
import dev.podsim.document.Scalar;
import dev.podsim.document.Value;
import dev.podsim.engine.Calendar;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Answers requests as HTTP has them. It only routes: the rules are those of {@link RestStorage}. */
public final class RestApi {
    private static final int OK = 200;
    private static final int CREATED = 201;

    private final ApiServer api;
    private final RestStorage storage;
    private final Lister lister;
    private final Deletions deletions;
    private final Observer<ApiObject> written;

    /** Its change log begins now. It tells {@code written} of each object that a client creates or changes. */
    public RestApi(RestStorage storage, Calendar calendar, Observer<ApiObject> written) {
        this.storage = storage;
        this.written = written;
        api = storage.api();
        lister = new Lister(api, storage.documents(), new DerivedObjects(api, calendar), new ChangeLog(api));
        deletions = new Deletions(storage, lister);
    }

    /** A refusal is a response too, with a Status. */
    public ApiResponse send(ApiRequest request) {
        List<String> warnings = new ArrayList<>();
        try {
            ResourcePath path = ResourcePath.parse(request.path(), api.kinds());
            Call call = new Call(path, request, warnings);
            Mapping body = call.isDryRun() ? api.dryRun(call::answer) : call.answer();
            return new ApiResponse(call.code, body, List.copyOf(warnings));
        } catch (ApiException refusal) {
            return new ApiResponse(refusal.code(), refusal.status(), List.copyOf(warnings));
        }
    }

    /** See {@code KubernetesApi.watch}. */
    public Runnable watch(ApiRequest request, Consumer<Mapping> events) {
        return Watch.start(lister, ResourcePath.parse(request.path(), api.kinds()), request, events);
    }

    /** The event that tells a watch how far it has got. */
    public Mapping bookmark(ApiRequest request) {
        return Watch.bookmark(ResourcePath.parse(request.path(), api.kinds()).resource(), api.writes(), Map.of());
    }

    /** One request. */
    private final class Call {
        private final ResourcePath path;
        private final ApiResource resource;
        private final ApiRequest request;
        private final List<String> warnings;
        private int code = OK;

        Call(ResourcePath path, ApiRequest request, List<String> warnings) {
            this.path = path;
            this.request = request;
            this.warnings = warnings;
            resource = path.resource();
        }

        boolean isDryRun() {
            Mapping options = Deletions.optionsOf(request, path);
            String value = options.sequence("dryRun").items().stream()
                    .map(Value::toString)
                    .findFirst()
                    .orElse(request.parameter("dryRun"));
            if (!value.isEmpty() && !value.equals("All")) {
                throw invalidOption("dryRun", "Unsupported value: \"" + value + "\": supported values: \"All\"");
            }
            return !value.isEmpty();
        }

        Mapping answer() {
            try {
                return route();
            } catch (BadInputException invalid) {
                String name = path.isCollection() && request.body() instanceof Mapping body
                        ? body.mapping("metadata").text("name")
                        : path.name();
                throw ApiException.invalid(resource.kind(), name, invalid);
            }
        }

        private Mapping route() {
            String verb = verb();
            boolean posted =
                    path.subresource().equals("eviction") || path.subresource().equals("binding");
            boolean allowed = path.subresource().isEmpty()
                    ? resource.verbs().contains(verb)
                            && (verb.equals("list")
                                    || !path.namespace().isEmpty()
                                    || !resource.kind().isNamespaced())
                    : posted
                            ? request.method().equals("POST")
                            : List.of("get", "update", "patch").contains(verb);
            if (!allowed) {
                throw new ApiException(
                        405,
                        "MethodNotAllowed",
                        "the server does not allow this method on the requested resource",
                        List.of());
            }
            if (posted) {
                code = CREATED;
                return path.subresource().equals("eviction") ? deletions.evict(current(), request, path) : bind();
            }
            return switch (verb) {
                case "list" -> lister.list(path, request);
                case "get" -> view(lister.get(path));
                case "create" -> show(null, storage.create(resource, path.addressed(request.body()), options()));
                case "update" -> update();
                case "patch" -> patch();
                case "delete" -> deletions.delete(current(), request, path);
                default -> deletions.deleteCollection(request, path);
            };
        }

        private String verb() {
            return switch (request.method()) {
                case "GET" -> path.isCollection() ? "list" : "get";
                case "DELETE" -> path.isCollection() ? "deletecollection" : "delete";
                case "POST" -> path.isCollection() ? "create" : "";
                case "PUT" -> path.isCollection() ? "" : "update";
                case "PATCH" -> path.isCollection() ? "" : "patch";
                default -> "";
            };
        }

        private Mapping update() {
            if (isScale()) {
                return scale(request.body());
            }
            Mapping body = path.addressed(request.body());
            ApiObject current = current();
            if (resource.origin() == ApiResource.Origin.DEFINED
                    && Preconditions.in(body.mapping("metadata"))
                            .resourceVersion()
                            .isEmpty()) {
                throw ApiException.invalid(
                        resource.kind(),
                        path.name(),
                        List.of(new FieldError(
                                "FieldValueInvalid",
                                "metadata.resourceVersion",
                                "Invalid value: 0: must be specified for an update")));
            }
            return show(current, storage.update(resource, current, body, options()));
        }

        private Mapping patch() {
            PatchType type = PatchType.of(request.contentType(), resource);
            Value patch = Objects.requireNonNullElse(request.body(), Scalar.NULL);
            if (type == PatchType.APPLY && request.parameter("fieldManager").isEmpty()) {
                throw invalidOption("fieldManager", "Required value: is required for apply patch");
            } else if (type != PatchType.APPLY && request.query().containsKey("force")) {
                throw invalidOption("force", "Forbidden: may not be specified for non-apply patch");
            }
            if (isScale()) {
                return scale((type == PatchType.JSON ? type : PatchType.MERGE)
                        .applyTo(view(lister.get(path)), patch, resource));
            }
            if (type != PatchType.APPLY) {
                ApiObject current = current();
                return show(current, storage.patch(resource, current, type, patch, options()));
            }
            ApiObject current =
                    path.subresource().isEmpty() ? api.store(resource.kind()).get(path.key()) : current();
            return show(current, storage.apply(resource, current, path.addressed(patch), options()));
        }

        private boolean isScale() {
            return path.subresource().equals("scale");
        }

        private Mapping scale(@Nullable Value body) {
            if (!(body instanceof Mapping scale)) {
                throw new ApiException("the body of the request must be a Scale");
            }
            ApiObject current = current();
            Preconditions.in(scale.mapping("metadata")).checkUpdate(current);
            Value replicas = Objects.requireNonNullElse(
                    scale.mapping("spec").withoutNulls().get("replicas"), Value.of(0));
            Mapping wanted = ScaleSubresource.withReplicas(resource, lister.get(path), replicas);
            return show(current, storage.update(resource, current, wanted, options()));
        }

        private Mapping bind() {
            Pod pod = (Pod) current();
            String node = request.body() instanceof Mapping binding
                    ? binding.mapping("target").text("name")
                    : "";
            if (node.isEmpty()) {
                throw new ApiException("target.name is required");
            } else if (pod.isBound()) {
                throw ApiException.conflict(
                        Pod.KIND,
                        pod.name(),
                        "pod " + pod.name() + " is already assigned to node \"" + pod.nodeName() + "\"");
            }
            api.updateStatus(pod.withNodeName(node));
            return Deletions.success(Mapping.EMPTY).with("code", CREATED);
        }

        private ApiObject current() {
            ApiObject current = api.store(resource.kind()).get(path.key());
            if (current == null) {
                throw ApiException.notFound(resource.kind(), path.key());
            }
            return current;
        }

        private Mapping show(@Nullable ApiObject before, ApiObject after) {
            code = before == null ? CREATED : OK;
            boolean changed = !after.equals(before) && !api.isDryRun();
            if (changed && !path.subresource().equals("status")) {
                written.changed(before, after);
            } else if (changed && !(after instanceof Unstructured)) {
                warnings.add("podsim shows this status, but its own controllers and kubelets do not act on it");
            }
            Mapping document = storage.documents().of(resource, after);
            return view(
                    before == null && api.isDryRun()
                            ? document.edit("metadata", metadata -> metadata.without("resourceVersion"))
                            : document);
        }

        private Mapping view(Mapping document) {
            return isScale() ? ScaleSubresource.of(resource, document) : document;
        }

        private WriteOptions options() {
            String manager = request.parameter("fieldManager");
            String validation = request.parameter("fieldValidation");
            if (!List.of("", "Ignore", "Warn", "Strict").contains(validation)) {
                throw invalidOption(
                        "fieldValidation",
                        "Unsupported value: \"" + validation
                                + "\": supported values: \"\", \"Ignore\", \"Strict\", \"Warn\"");
            }
            return new WriteOptions(
                    manager.isEmpty() ? "unknown" : manager,
                    path.subresource(),
                    request.flag("force"),
                    WriteOptions.FieldValidation.valueOf(validation.isEmpty() ? "Warn" : validation),
                    warnings::add);
        }

        private static ApiException invalidOption(String option, String message) {
            return new ApiException(
                    422,
                    "Invalid",
                    "the options are invalid: " + option + ": " + message,
                    List.of(new FieldError("FieldValueInvalid", option, message)));
        }
    }
}
