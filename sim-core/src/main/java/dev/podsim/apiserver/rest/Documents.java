package dev.podsim.apiserver.rest;

import dev.podsim.api.meta.ApiObject;
import dev.podsim.api.meta.ClientWrites;
import dev.podsim.api.registry.ApiResource;
import dev.podsim.api.registry.CustomSchema;
import dev.podsim.apiserver.fieldmanager.FieldManager;
import dev.podsim.apiserver.fieldmanager.Manager;
import dev.podsim.document.Mapping;
import dev.podsim.document.Sequence;
import dev.podsim.engine.Calendar;
import java.util.Comparator;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Gives objects as clients of the API see them. Looking changes nothing. */
final class Documents {
    /** The manager of whatever the built-in controllers, and writers in the process, have changed. */
    private static final String CONTROLLERS = "kube-controller-manager";

    private final Calendar calendar;

    Documents(Calendar calendar) {
        this.calendar = calendar;
    }

    /** The whole object, in the resource's version, with its managed fields. */
    Mapping of(ApiResource resource, ApiObject object) {
        Mapping document = plain(resource, object);
        ClientWrites writes = object.metadata().stamps().clientWrites();
        ApiObject written = writes == null ? null : writes.object();
        if (writes == null || written == null) {
            return document;
        }
        Mapping status = statusOf(object);
        Mapping shown =
                withManagedFields(status == null ? document : document.with("status", status), writes.managedFields());
        if (written.metadata().stamps().resourceVersion()
                == object.metadata().stamps().resourceVersion()) {
            return shown;
        }
        Mapping before = plain(resource, written);
        before = withManagedFields(
                writes.status() == null ? before : before.with("status", writes.status()), writes.managedFields());
        // The time of those changes is not kept, and has to be the same each time that a client looks.
        String time = writes.managedFields().mappings().stream()
                .map(entry -> entry.text("time"))
                .max(Comparator.naturalOrder())
                .orElse("");
        Mapping changed = FieldManager.update(
                resource.shape(), before, shown, new Manager(CONTROLLERS, "", time), resource.hasStatus());
        return resource.hasStatus()
                ? FieldManager.update(
                        resource.shape(),
                        changed.with("status", before.mapping("status")),
                        changed,
                        new Manager(CONTROLLERS, "status", time),
                        true)
                : changed;
    }

    /** The same without what clients have put on it, which is enough for a field selector. */
    Mapping plain(ApiResource resource, ApiObject object) {
        Mapping document = object.toDocument(calendar).with("apiVersion", resource.apiVersion());
        CustomSchema schema = resource.schema();
        return schema == null ? document : schema.defaulted(document);
    }

    /**
     * What a client wrote as the status of a typed object, or null. Once the model has a newer status, only the client's
     * own conditions stay.
     */
    @Nullable
    Mapping statusOf(ApiObject object) {
        ClientWrites writes = object.metadata().stamps().clientWrites();
        Mapping written = writes == null ? null : writes.status();
        if (writes == null || written == null) {
            return null;
        }
        Mapping own = object.statusDocument(calendar);
        if (own.equals(Objects.requireNonNull(writes.object()).statusDocument(calendar))) {
            return written;
        }
        Sequence conditions = own.sequence("conditions");
        for (Mapping condition : written.sequence("conditions").mappings()) {
            if (conditions.mappings().stream()
                    .noneMatch(each -> each.text("type").equals(condition.text("type")))) {
                conditions = conditions.plus(condition);
            }
        }
        return conditions.items().isEmpty() ? own : own.with("conditions", conditions);
    }

    static Sequence managedFieldsIn(Mapping document) {
        return document.mapping("metadata").sequence("managedFields");
    }

    static Mapping withManagedFields(Mapping document, Sequence fields) {
        return document.edit(
                "metadata",
                metadata -> fields.items().isEmpty()
                        ? metadata.without("managedFields")
                        : metadata.with("managedFields", fields));
    }

    static Mapping withVersion(Mapping document, long resourceVersion) {
        return document.edit("metadata", metadata -> metadata.with("resourceVersion", Long.toString(resourceVersion)));
    }
}
