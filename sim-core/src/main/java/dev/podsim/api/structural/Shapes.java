package dev.podsim.api.structural;

import dev.podsim.api.schema.Schema;
import dev.podsim.api.schema.Shape;
import dev.podsim.document.Value;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Gives the {@link Shape} by which server-side apply merges a custom resource. */
public final class Shapes {
    private Shapes() {}

    /** The shape of a schema's values. */
    public static Shape of(JsonSchema schema) {
        if (schema.is(JsonSchema.INT_OR_STRING)) {
            return Shape.Scalar.INT_OR_STRING;
        }
        return switch (schema.isRoot() ? "object" : schema.type()) {
            case "object" -> ofObject(schema);
            case "array" -> ofList(schema);
            case "string" -> Shape.Scalar.STRING;
            case "integer" -> Shape.Scalar.INTEGER;
            case "number" -> Shape.Scalar.NUMBER;
            case "boolean" -> Shape.Scalar.BOOLEAN;
            default -> schema.sets("properties") ? ofObject(schema) : Shape.Scalar.ANY;
        };
    }

    private static Shape ofList(JsonSchema list) {
        Shape.ListType type = switch (list.listType()) {
            case "set" -> Shape.ListType.SET;
            case "map" -> Shape.ListType.MAP;
            default -> Shape.ListType.ATOMIC;
        };
        List<String> keys = list.texts(JsonSchema.LIST_MAP_KEYS);
        return new Shape.ListOf(of(list.items()), type, keys, "", false, false);
    }

    private static Shape ofObject(JsonSchema object) {
        boolean atomic = object.document().text(JsonSchema.MAP_TYPE).equals("atomic");
        JsonSchema values = object.additionalProperties();
        if (values != null) {
            return new Shape.MapOf(of(values), atomic);
        }
        Set<String> fields = new TreeSet<>(object.propertyNames());
        Map<String, Value> defaults = new TreeMap<>();
        for (String name : fields) {
            Value fallback = object.document().mapping("properties", name).get("default");
            if (fallback != null) {
                defaults.put(name, fallback);
            }
        }
        if (object.isResource()) {
            fields.addAll(JsonSchema.META_FIELDS);
        }
        boolean open =
                fields.isEmpty() || object.is(JsonSchema.PRESERVE_UNKNOWN_FIELDS) || object.is("additionalProperties");
        return Shape.Struct.lazy("Object", fields, name -> ofField(object, name), defaults, atomic, open);
    }

    private static Shape ofField(JsonSchema object, String name) {
        if (object.isResource() && JsonSchema.META_FIELDS.contains(name)) {
            return name.equals("metadata") ? Schema.objectMeta() : Shape.Scalar.STRING;
        }
        JsonSchema property = object.property(name);
        return property == null ? Shape.Scalar.ANY : of(property);
    }
}
