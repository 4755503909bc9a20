package dev.podsim.server.discovery;

import dev.podsim.api.schema.BuiltInField;
import dev.podsim.api.schema.BuiltInType;
import dev.podsim.document.Mapping;

/** The {@code description} of a built-in type or field. podsim has none yet. */
final class Descriptions {
    private Descriptions() {}

    static Mapping of(BuiltInType type) {
        return Mapping.EMPTY;
    }

    static Mapping of(BuiltInType type, BuiltInField field) {
        return Mapping.EMPTY;
    }
}
