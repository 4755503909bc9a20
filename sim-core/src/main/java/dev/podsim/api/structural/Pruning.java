package dev.podsim.api.structural;

import dev.podsim.api.schema.Schema;
import dev.podsim.document.Mapping;
import dev.podsim.document.Scalar;
import dev.podsim.document.Sequence;
import dev.podsim.document.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Removes the fields that a schema does not know, and the nulls that it neither allows nor replaces by a default. */
public final class Pruning {
    private final List<String> unknown = new ArrayList<>();

    private Pruning() {}

    /** What is left of a value. The paths of its unknown fields are reported in alphabetical order. */
    public static Value prune(Value value, JsonSchema schema, Consumer<String> unknownPaths) {
        Pruning pruning = new Pruning();
        Value pruned = pruning.prune(value, schema, "", false);
        pruning.unknown.stream().sorted().forEach(unknownPaths);
        return pruned;
    }

    /** A list that preserves unknown fields does so for its items, which is what {@code inherited} says. */
    private Value prune(Value value, JsonSchema schema, String path, boolean inherited) {
        boolean preserves = inherited || schema.is(JsonSchema.PRESERVE_UNKNOWN_FIELDS);
        if (value instanceof Sequence list) {
            List<Value> items = new ArrayList<>();
            for (Value item : list.items()) {
                items.add(prune(item, schema.items(), path + "[" + items.size() + "]", preserves));
            }
            return new Sequence(items, list.source());
        }
        return value instanceof Mapping object ? pruneFields(object, schema, path, preserves) : value;
    }

    private Mapping pruneFields(Mapping object, JsonSchema schema, String path, boolean preserves) {
        Map<String, Value> kept = new LinkedHashMap<>();
        object.entries().forEach((name, value) -> {
            String at = path.isEmpty() ? name : path + "." + name;
            JsonSchema field = schema.field(name);
            if (schema.isResource() && JsonSchema.META_FIELDS.contains(name)) {
                boolean isMetadata = name.equals("metadata") && value instanceof Mapping;
                kept.put(name, isMetadata ? metadata((Mapping) value, at, schema.isRoot()) : value);
            } else if (field != null) {
                if (!value.equals(Scalar.NULL) || field.is("nullable") || field.has("default")) {
                    kept.put(name, prune(value, field, at, false));
                }
            } else if (schema.has("additionalProperties")) {
                kept.put(name, prune(value, JsonSchema.EMPTY, at, false));
            } else if (preserves) {
                kept.put(name, value);
            } else {
                unknown.add(at);
            }
        });
        return Mapping.copyOf(kept, object.source());
    }

    /** Metadata has ObjectMeta's fields, whatever the schema says. */
    private Mapping metadata(Mapping metadata, String path, boolean ofRoot) {
        Mapping known = metadata;
        for (String name : metadata.entries().keySet()) {
            if (Schema.objectMeta().field(name) == null) {
                unknown.add(path + "." + name);
                known = known.without(name);
            }
        }
        return ofRoot ? known : known.omitEmpty();
    }
}
