package dev.podsim.apiserver.fieldmanager;

import dev.podsim.document.Mapping;
import dev.podsim.document.Value;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * An entry of {@code managedFields}.
 *
 * @param time empty if no write of its has changed the object
 */
record Owner(String manager, boolean applies, String apiVersion, String subresource, String time, FieldSet fields) {
    static final Comparator<Owner> BY_IDENTITY = Comparator.comparing(Owner::manager)
            .thenComparing(owner -> !owner.applies)
            .thenComparing(Owner::apiVersion)
            .thenComparing(Owner::subresource);
    static final Comparator<Owner> AS_LISTED = Comparator.<Owner, Boolean>comparing(owner -> !owner.applies)
            .thenComparing(Owner::time)
            .thenComparing(BY_IDENTITY);

    /** An entry that the server wrote. */
    static Owner stored(Mapping entry) {
        Mapping tree = entry.mapping("fieldsV1");
        return new Owner(
                entry.text("manager"),
                entry.text("operation").equals("Apply"),
                entry.text("apiVersion"),
                entry.text("subresource"),
                entry.text("time"),
                tree.isEmpty() ? FieldSet.NONE : new FieldSet(tree));
    }

    /** An entry that a client wrote; null if it is malformed. */
    static @Nullable Owner sent(Value sent) {
        if (!(sent instanceof Mapping entry)
                || !entry.text("operation").matches("Apply|Update")
                || entry.text("apiVersion").isEmpty()
                || !entry.text("fieldsType").equals("FieldsV1")) {
            return null;
        }
        FieldSet fields = FieldSet.parsed(entry.mapping("fieldsV1"));
        return fields == null ? null : stored(entry).with(fields.asMember(false));
    }

    /** An applier is the same one at any version of the API, and an updater is not. */
    boolean is(Owner other) {
        return manager.equals(other.manager)
                && applies == other.applies
                && subresource.equals(other.subresource)
                && (applies || apiVersion.equals(other.apiVersion));
    }

    Owner with(FieldSet owned) {
        return new Owner(manager, applies, apiVersion, subresource, time, owned);
    }

    Owner in(String version) {
        return new Owner(manager, applies, version, subresource, time, fields);
    }

    Owner at(String timestamp) {
        return new Owner(manager, applies, apiVersion, subresource, timestamp, fields);
    }

    /** As a conflict names it. */
    String shown() {
        return '"'
                + manager
                + '"'
                + (subresource.isEmpty() ? "" : " with subresource \"" + subresource + '"')
                + (applies ? "" : " using " + apiVersion);
    }

    Mapping toDocument() {
        return Mapping.of(
                "manager", manager.isEmpty() ? null : manager,
                "operation", applies ? "Apply" : "Update",
                "apiVersion", apiVersion,
                "time", time.isEmpty() ? null : time,
                "fieldsType", "FieldsV1",
                "fieldsV1", fields.isEmpty() ? Mapping.EMPTY : fields.tree(),
                "subresource", subresource.isEmpty() ? null : subresource);
    }
}
