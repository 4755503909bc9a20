package dev.podsim.api.structural;

import dev.podsim.document.Mapping;
import dev.podsim.document.Scalar;
import dev.podsim.document.Sequence;
import dev.podsim.document.Value;
import java.util.LinkedHashMap;
import java.util.Map;

/** Fills in a schema's defaults, from the top down: a default's own fields get theirs, an absent object's do not. */
public final class Defaulting {
    private Defaulting() {}

    /** The value with its defaults. A null that the schema does not allow counts as absent. */
    public static Value apply(Value written, JsonSchema schema) {
        Value fallback = schema.defaultValue();
        Value value = fallback != null && written.equals(Scalar.NULL) && !schema.is("nullable") ? fallback : written;
        if (value instanceof Sequence list) {
            JsonSchema items = schema.items();
            return new Sequence(
                    list.items().stream().map(item -> apply(item, items)).toList(), list.source());
        }
        return value instanceof Mapping object ? applyToFields(object, schema) : value;
    }

    private static Mapping applyToFields(Mapping object, JsonSchema schema) {
        Map<String, Value> fields = new LinkedHashMap<>(object.entries());
        for (String name : schema.propertyNames()) {
            JsonSchema property = schema.property(name);
            Value fallback = property == null ? null : property.defaultValue();
            if (fallback != null) {
                fields.putIfAbsent(name, fallback);
            }
        }
        fields.replaceAll((name, value) -> {
            JsonSchema field = schema.field(name);
            return field == null ? value : apply(value, field);
        });
        return Mapping.copyOf(fields, object.source());
    }
}
