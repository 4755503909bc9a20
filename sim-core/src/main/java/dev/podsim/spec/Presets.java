package dev.podsim.spec;

import dev.podsim.document.Field;
import dev.podsim.document.Mapping;

/** Named sets of an app's fields. */
final class Presets {
    private Presets() {}

    /** The fields that an entry's {@code preset} stands for; none if it is absent. */
    static Mapping fieldsOf(Field preset) {
        preset.forbid("is not built yet. Remove it");
        return Mapping.EMPTY;
    }
}
