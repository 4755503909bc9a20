package dev.podsim.api.core;

import dev.podsim.document.Mapping;
import dev.podsim.document.Scalar;
import dev.podsim.document.Sequence;
import dev.podsim.document.Value;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.BiFunction;

/** Empties the values of Secrets in documents that are to be written out. What is left is valid, and has every key. */
public final class SecretValues {
    private SecretValues() {}

    /** Any document, without the values of the Secrets that it is or holds, as a List does. */
    public static Mapping removeFrom(Mapping document) {
        return document.text("kind").equals(Secret.KIND.name())
                ? removeFromSecret(document)
                : map(document, (key, value) -> removeBelow(value));
    }

    /** A patch of a Secret, as a map or as a list of JSON Patch operations, without the values that it sets. */
    public static Value removeFromPatch(Value patch) {
        return patch instanceof Sequence operations
                ? operations.editEach(SecretValues::removeFromOperation)
                : removeFromSecret((Mapping) patch);
    }

    /** Whether an annotation of a Secret is one in which a tool keeps a copy of the manifest. */
    public static boolean isCopy(String annotation, String value) {
        return annotation.endsWith("/last-applied-configuration")
                || value.strip().startsWith("{");
    }

    private static Value removeBelow(Value value) {
        if (value instanceof Sequence list) {
            return new Sequence(
                    list.items().stream().map(SecretValues::removeBelow).toList(), list.source());
        }
        return value instanceof Mapping inner ? removeFrom(inner) : value;
    }

    private static Mapping removeFromSecret(Mapping secret) {
        return map(secret, (field, value) -> switch (field) {
            case "data", "stringData" -> emptied(value);
            case "metadata" ->
                value instanceof Mapping metadata
                        ? metadata.editIfPresent("annotations", SecretValues::withoutCopies)
                        : value;
            default -> value;
        });
    }

    private static Mapping withoutCopies(Mapping annotations) {
        return map(annotations, (key, value) -> isCopy(key, value.toString()) ? emptied(value) : value);
    }

    private static Mapping removeFromOperation(Mapping operation) {
        Value value = operation.get("value");
        String path = operation.text("path");
        if (value == null || path.matches("/(type|immutable|metadata/(labels|finalizers).*)")) {
            return operation;
        }
        if (value instanceof Mapping whole && path.isEmpty()) {
            return operation.with("value", removeFromSecret(whole));
        }
        return operation.with("value", emptied(value));
    }

    /** A null stays, since in a patch it removes its key. */
    private static Value emptied(Value value) {
        if (value instanceof Mapping entries) {
            return map(entries, (key, inner) -> emptied(inner));
        }
        return value instanceof Scalar scalar && scalar.isNull() ? value : Value.of("");
    }

    private static Mapping map(Mapping mapping, BiFunction<String, Value, Value> change) {
        Map<String, Value> entries = new LinkedHashMap<>(mapping.entries());
        entries.replaceAll(change);
        return Mapping.copyOf(entries, mapping.source());
    }
}
