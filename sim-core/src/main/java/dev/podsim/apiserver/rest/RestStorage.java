package dev.podsim.apiserver.rest;

import dev.podsim.api.Manifest;
import dev.podsim.api.ObjectDecoder;
import dev.podsim.api.core.Namespace;
import dev.podsim.api.core.Pod;
import dev.podsim.api.meta.ApiObject;
import dev.podsim.api.meta.ClientWrites;
import dev.podsim.api.meta.FieldError;
import dev.podsim.api.meta.Kind;
import dev.podsim.api.meta.ObjectKey;
import dev.podsim.api.meta.ObjectMeta;
import dev.podsim.api.meta.Unstructured;
import dev.podsim.api.registry.ApiResource;
import dev.podsim.api.registry.CustomSchema;
import dev.podsim.apiserver.ApiException;
import dev.podsim.apiserver.ApiServer;
import dev.podsim.apiserver.DeleteOptions;
import dev.podsim.apiserver.fieldmanager.FieldManager;
import dev.podsim.apiserver.fieldmanager.Manager;
import dev.podsim.document.BadInputException;
import dev.podsim.document.Mapping;
import dev.podsim.document.Sequence;
import dev.podsim.document.Value;
import dev.podsim.engine.Calendar;
import dev.podsim.engine.EventQueue;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Every write of a document, in one order: preconditions, decoding, defaults, validation, managed fields, and then
 * admission and storage. Each method throws {@link ApiException}, or {@link BadInputException} with the line of each
 * mistake in a built-in kind.
 */
public final class RestStorage {
    private static final Set<String> PERMANENT_NAMESPACES = Set.of("default", "kube-system", "kube-public");

    private final ApiServer api;
    private final EventQueue queue;
    private final Calendar calendar;
    private final Documents documents;
    private final ClientSideApply clientSideApply = new ClientSideApply(this);

    /** There is one for each cluster. */
    public RestStorage(ApiServer api, EventQueue queue, Calendar calendar) {
        this.api = api;
        this.queue = queue;
        this.calendar = calendar;
        documents = new Documents(calendar);
    }

    /** The store and the admission below it. */
    public ApiServer api() {
        return api;
    }

    /** What {@code kubectl apply} does, for the writers in the process. */
    public ClientSideApply clientSideApply() {
        return clientSideApply;
    }

    Documents documents() {
        return documents;
    }

    /** The same manifest, with the scope that its kind has in this cluster. When it was read, that was a guess. */
    public Manifest resolved(Manifest manifest) {
        Kind<?> guessed = manifest.object().kind();
        Kind<?> kind = api.kinds().of(guessed).<Kind<?>>map(ApiResource::kind).orElse(guessed);
        return kind.isNamespaced() == guessed.isNamespaced()
                ? manifest
                : new Manifest(manifest.document(), ObjectDecoder.decode(kind, manifest.document()));
    }

    /** The resource of an object, in the version that a document of it is written in. */
    public ApiResource resourceOf(ApiObject object, Mapping document) {
        return api.kinds()
                .of(document.text("apiVersion"), object.kind().name())
                .filter(resource -> resource.origin() == ApiResource.Origin.DEFINED)
                .orElseGet(() -> api.kinds().implied(object.kind()));
    }

    /** Creates an object for a writer in the process. It has been decoded already, unless its kind has a definition. */
    public ApiObject create(Manifest manifest) {
        ApiResource resource = resourceOf(manifest.object(), manifest.document());
        return resource.origin() == ApiResource.Origin.DEFINED
                ? create(resource, manifest.document(), WriteOptions.IN_PROCESS)
                : api.create(manifest.object());
    }

    /** Creates an object. */
    public ApiObject create(ApiResource resource, Mapping document, WriteOptions options) {
        return create(resource, document, options, false);
    }

    private ApiObject create(ApiResource resource, Mapping document, WriteOptions options, boolean applied) {
        Mapping body =
                BodyDecoder.decode(resource, resource.hasStatus() ? document.without("status") : document, options);
        if (options.isTracked()) {
            requireNamespace(resource, body.mapping("metadata").text("namespace"));
        }
        ApiObject object = withStatusOf(body, resource, ObjectDecoder.decode(resource.kind(), body));
        validate(resource, object, body, null);
        if (!options.isTracked()) {
            return api.create(object);
        }
        if (!body.mapping("metadata").text("resourceVersion").isEmpty()) {
            throw new ApiException(500, "", "resourceVersion should not be set on objects to be created", List.of());
        }
        Sequence fields =
                applied ? Documents.managedFieldsIn(body) : managedFields(resource, null, object, body, options);
        return api.create(with(object, new ClientWrites(fields, null, null)));
    }

    /** The usual namespaces are made when they are first needed. */
    private void requireNamespace(ApiResource resource, String namespace) {
        ObjectKey key = ObjectKey.clusterScoped(namespace);
        if (resource.kind().isNamespaced()
                && !PERMANENT_NAMESPACES.contains(namespace)
                && api.store(Namespace.KIND).get(key) == null) {
            throw ApiException.notFound(Namespace.KIND, key);
        }
    }

    /**
     * Replaces an object, or only its status if the options name that subresource. A resourceVersion or a UID in the
     * document must be the object's own.
     */
    public ApiObject update(ApiResource resource, ApiObject current, Mapping document, WriteOptions options) {
        return update(resource, current, document, options, false);
    }

    private ApiObject update(
            ApiResource resource, ApiObject current, Mapping document, WriteOptions options, boolean applied) {
        Mapping body = BodyDecoder.decode(resource, document, options);
        Preconditions.in(body.mapping("metadata")).checkUpdate(current);
        boolean ofStatus = options.subresource().equals("status");
        ApiObject wanted = ofStatus ? withStatus(current, body) : decodeUpdate(resource, current, body, options);
        validate(resource, wanted, body, current);
        // Without the subresource, a custom resource's status is a field like any other.
        boolean newStatus = !resource.hasStatus()
                && wanted instanceof Unstructured after
                && !after.status().equals(((Unstructured) current).status());
        if (!options.isTracked()) {
            return api.update(wanted, newStatus);
        }
        Mapping live = documents.of(resource, current);
        Mapping status =
                ofStatus && !(current instanceof Unstructured) ? body.mapping("status") : documents.statusOf(current);
        Mapping shown = shown(resource, wanted, status);
        Sequence fields = applied
                ? Documents.managedFieldsIn(body)
                : Documents.managedFieldsIn(FieldManager.update(
                        resource.shape(), live, sentWith(shown, body), managerOf(options), resource.hasStatus()));
        if (Documents.withManagedFields(shown, fields).equals(live)) {
            return current;
        }
        return api.update(with(wanted, new ClientWrites(fields, status, null)), newStatus);
    }

    private ApiObject decodeUpdate(ApiResource resource, ApiObject current, Mapping body, WriteOptions options) {
        if (options.subresource().equals("resize")) {
            return api.resized((Pod) current, body);
        }
        ApiObject wanted = withStatusOf(body, resource, ObjectDecoder.decodeUpdate(current, body));
        List<String> added = new ArrayList<>(wanted.metadata().finalizers());
        added.removeAll(current.metadata().finalizers());
        if (current.isTerminating() && !added.isEmpty()) {
            throw ApiException.invalid(
                    current.kind(),
                    current.name(),
                    List.of(new FieldError(
                            "FieldValueForbidden",
                            "metadata.finalizers",
                            "Forbidden: no new finalizers can be added if the object is being deleted, found new finalizers "
                                    + added)));
        }
        return wanted;
    }

    private static ApiObject withStatusOf(Mapping body, ApiResource resource, ApiObject object) {
        return resource.hasStatus() ? object : withStatus(object, body);
    }

    /** The status of a typed kind is the model's own, so what a client writes there is kept beside it. */
    private static ApiObject withStatus(ApiObject object, Mapping body) {
        return object instanceof Unstructured unstructured
                ? unstructured.withStatus(body.mapping("status").withoutNulls())
                : object;
    }

    private static void validate(ApiResource resource, ApiObject object, Mapping body, @Nullable ApiObject current) {
        CustomSchema schema = resource.schema();
        if (schema != null) {
            // A typed kind's content has the model's defaults, which its definition may not know.
            Mapping checked = object instanceof Unstructured ? whole(object) : body.without("status");
            List<FieldError> errors =
                    schema.validate(checked, current == null ? null : schema.defaulted(whole(current)));
            if (!errors.isEmpty()) {
                throw ApiException.invalid(resource.kind(), object.name(), errors);
            }
        }
    }

    /** Without times, which cannot be given before t=0. */
    private static Mapping whole(ApiObject object) {
        return object instanceof Unstructured unstructured
                        && !unstructured.status().isEmpty()
                ? object.toManifest().with("status", unstructured.status())
                : object.toManifest();
    }

    private Mapping shown(ApiResource resource, ApiObject object, @Nullable Mapping status) {
        Mapping document = documents.plain(resource, object);
        return status == null ? document : document.with("status", status);
    }

    private Sequence managedFields(
            ApiResource resource, @Nullable Mapping live, ApiObject object, Mapping body, WriteOptions options) {
        Mapping wanted = whole(object).with("apiVersion", resource.apiVersion());
        return Documents.managedFieldsIn(FieldManager.update(
                resource.shape(), live, sentWith(wanted, body), managerOf(options), resource.hasStatus()));
    }

    /** A client may set or reset the managed fields itself. */
    private static Mapping sentWith(Mapping wanted, Mapping body) {
        return Documents.withManagedFields(wanted, Documents.managedFieldsIn(body));
    }

    private Manager managerOf(WriteOptions options) {
        return new Manager(options.manager(), options.subresource(), calendar.timestamp(queue.now()));
    }

    private static ApiObject with(ApiObject object, ClientWrites writes) {
        ObjectMeta metadata = object.metadata();
        return object.withMetadata(metadata.withStamps(metadata.stamps().with(writes)));
    }

    /** Changes an object by a patch of any kind but an apply. */
    public ApiObject patch(ApiResource resource, ApiObject current, PatchType type, Value patch, WriteOptions options) {
        Mapping base =
                options.isTracked() ? documents.of(resource, current) : ClientSideApply.withAnnotations(whole(current));
        return update(resource, current, type.applyTo(base, patch, resource), options);
    }

    /** Server-side apply. It creates the object if {@code current} is null. */
    ApiObject apply(ApiResource resource, @Nullable ApiObject current, Mapping configuration, WriteOptions options) {
        Mapping merged = FieldManager.apply(
                resource.shape(),
                current == null ? null : documents.of(resource, current),
                configuration,
                managerOf(options),
                options.force(),
                resource.hasStatus());
        return current == null
                ? create(resource, merged, options, true)
                : update(resource, current, merged, options, true);
    }

    /** Deletes an object, and gives it as it is then. It is gone unless the store still has it. */
    public ApiObject delete(ApiObject current, DeleteOptions options) {
        if (current instanceof Namespace && PERMANENT_NAMESPACES.contains(current.name())) {
            throw ApiException.forbidden(current, "this namespace may not be deleted");
        }
        return api.delete(current, options);
    }
}
