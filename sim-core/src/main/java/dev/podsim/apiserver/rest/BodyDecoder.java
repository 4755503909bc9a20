package dev.podsim.apiserver.rest;

import dev.podsim.api.meta.Kind;
import dev.podsim.api.registry.ApiResource;
import dev.podsim.api.registry.CustomSchema;
import dev.podsim.api.schema.Schema;
import dev.podsim.api.schema.Shape;
import dev.podsim.apiserver.ApiException;
import dev.podsim.document.Mapping;
import dev.podsim.document.Scalar;
import dev.podsim.document.Sequence;
import dev.podsim.document.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Does to a body what the server's decoder does: it refuses a value of the wrong type, and drops unknown fields. */
final class BodyDecoder {
    private final List<String> unknown = new ArrayList<>();
    private final Kind<?> kind;

    private BodyDecoder(Kind<?> kind) {
        this.kind = kind;
    }

    /** With a custom resource's defaults too. A built-in kind gets its own from its codec. */
    static Mapping decode(ApiResource resource, Mapping body, WriteOptions options) {
        BodyDecoder decoder = new BodyDecoder(resource.kind());
        CustomSchema schema = resource.schema();
        Mapping decoded = body;
        if (options.isTracked()) {
            decoded = resource.origin() == ApiResource.Origin.BUILT_IN && resource.shape() != null
                    ? (Mapping) decoder.value(body, resource.shape(), "")
                    : body.edit(
                            "metadata", metadata -> (Mapping) decoder.value(metadata, Schema.objectMeta(), "metadata"));
        }
        if (schema != null) {
            decoded = schema.defaulted(schema.pruned(decoded, decoder.unknown::add));
        }
        decoder.report(options);
        return decoded;
    }

    private void report(WriteOptions options) {
        List<String> complaints =
                unknown.stream().map(path -> "unknown field \"" + path + "\"").toList();
        if (options.validation() == WriteOptions.FieldValidation.Warn) {
            complaints.forEach(options.warnings());
        } else if (options.validation() == WriteOptions.FieldValidation.Strict && !complaints.isEmpty()) {
            throw refusal("strict decoding error: " + String.join(", ", complaints));
        }
    }

    private Value value(Value value, Shape shape, String path) {
        if (shape == Shape.Scalar.ANY || value.equals(Scalar.NULL)) {
            return value;
        }
        if (shape instanceof Shape.ListOf list && value instanceof Sequence items) {
            List<Value> decoded = new ArrayList<>();
            items.items().forEach(item -> decoded.add(value(item, list.item(), path + "[" + decoded.size() + "]")));
            return new Sequence(decoded, items.source());
        }
        if (value instanceof Mapping mapping && (shape instanceof Shape.MapOf || shape instanceof Shape.Struct)) {
            return entries(mapping, shape, path.isEmpty() ? "" : path + ".");
        }
        if (shape instanceof Shape.Scalar type && value instanceof Scalar scalar && fits(scalar.value(), type)) {
            return value;
        }
        throw refusal("json: cannot unmarshal " + typeOf(value) + " into the field " + path);
    }

    private Mapping entries(Mapping mapping, Shape shape, String prefix) {
        Map<String, Value> decoded = new LinkedHashMap<>();
        mapping.entries().forEach((key, entry) -> {
            Shape inner = shape instanceof Shape.MapOf map ? map.value() : ((Shape.Struct) shape).field(key);
            if (inner != null) {
                decoded.put(key, value(entry, inner, prefix + key));
            } else if (((Shape.Struct) shape).preservesUnknownFields()) {
                decoded.put(key, entry);
            } else {
                unknown.add(prefix + key);
            }
        });
        return Mapping.copyOf(decoded, mapping.source());
    }

    private static boolean fits(@Nullable Object content, Shape.Scalar type) {
        return switch (type) {
            case STRING -> content instanceof String;
            case INTEGER -> content instanceof Long;
            case NUMBER -> content instanceof Number;
            case BOOLEAN -> content instanceof Boolean;
            case INT_OR_STRING -> content instanceof Long || content instanceof String;
            case QUANTITY -> content instanceof Number || content instanceof String;
            case ANY -> true;
        };
    }

    private static String typeOf(Value value) {
        if (value instanceof Scalar scalar) {
            return scalar.value() instanceof String ? "string" : scalar.value() instanceof Boolean ? "bool" : "number";
        }
        return value instanceof Mapping ? "object" : "array";
    }

    private ApiException refusal(String why) {
        String version = kind.apiVersion().substring(kind.apiVersion().indexOf('/') + 1);
        return new ApiException(kind + " in version \"" + version + "\" cannot be handled as a " + kind + ": " + why);
    }
}
