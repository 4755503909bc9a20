package dev.podsim.api.meta;

import dev.podsim.document.Field;
import dev.podsim.document.Mapping;

/** Points from a dependent to an object in its namespace, or outside any, that owns it. */
public record OwnerReference(
        String apiVersion, String kind, String name, long uid, boolean controller, boolean blockOwnerDeletion) {

    /** The reference that a controller puts on what it creates or adopts for {@code owner}. */
    public static OwnerReference controlledBy(ApiObject owner) {
        return new OwnerReference(
                owner.kind().apiVersion(), owner.kind().name(), owner.name(), owner.uid(), true, true);
    }

    static OwnerReference decode(Field reference) {
        return new OwnerReference(
                reference.get("apiVersion").required().text(),
                reference.get("kind").required().text(),
                reference.get("name").required().text(),
                Uids.parse(reference.get("uid").required().text()),
                reference.get("controller").bool(false),
                reference.get("blockOwnerDeletion").bool(false));
    }

    /** Whether the owner is of this kind. Only the kinds' names are compared. */
    public boolean isTo(Kind<?> ownerKind) {
        return kind.equals(ownerKind.name());
    }

    /** As an item of {@code metadata.ownerReferences}. */
    public Mapping toDocument() {
        return Mapping.of("apiVersion", apiVersion, "kind", kind, "name", name, "uid", Uids.format(uid))
                .withAll(Mapping.of("controller", controller, "blockOwnerDeletion", blockOwnerDeletion)
                        .omitEmpty());
    }
}
