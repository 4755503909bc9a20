package dev.podsim.api.schema;

import dev.podsim.document.Mapping;
import dev.podsim.document.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A field of a {@link BuiltInType}. Its line gives its name, its type and what becomes of its zero value, then facts. A type
 * is a primitive's name or a type's name, after <code>[</code> for a list or <code>{</code> for a map.
 */
public final class BuiltInField implements Member {
    private final String text;

    // Threads may race to fill these in: each would store an equal, immutable value.
    private @Nullable TableLine line;
    private @Nullable Shape shape;

    BuiltInField(String text) {
        this.text = text;
    }

    /** Its name in JSON. */
    public String name() {
        return line().word(0);
    }

    /**
     * What it holds, inside any lists and maps: the name of a {@link BuiltInType}, which has a dot in it, or one of
     * {@code string}, {@code byte}, {@code boolean}, {@code int32}, {@code int64} and {@code double}.
     */
    public String elementType() {
        String type = line().word(1);
        return type.substring(Math.max(type.lastIndexOf('['), type.lastIndexOf('{')) + 1);
    }

    @Override
    public Shape shape() {
        Shape known = shape;
        if (known == null) {
            known = decode(line().word(1), line());
            shape = known;
        }
        return known;
    }

    /** The default that OpenAPI states. Most of Kubernetes' defaults are code, and are not among these. */
    @Override
    public @Nullable Value defaultValue() {
        String json = line().fact("default");
        return switch (json) {
            case "" -> null;
            case "{}" -> Mapping.EMPTY;
            case "false", "true" -> Value.of(Boolean.valueOf(json));
            default ->
                json.startsWith("\"") ? Value.of(json.substring(1, json.length() - 1)) : Value.of(Long.valueOf(json));
        };
    }

    @Override
    public Shape.Zero zero() {
        return switch (line().word(2)) {
            case "pointer" -> Shape.Zero.KEPT;
            case "omitted" -> Shape.Zero.OMITTED;
            default -> Shape.Zero.ALWAYS_WRITTEN;
        };
    }

    /** Whether it is a pointer without {@code omitempty}, for which Go writes null when it is not set. */
    public boolean writesNull() {
        return line().has("writesNull");
    }

    /** Whether OpenAPI lists it as required. */
    public boolean isRequired() {
        return line().has("required");
    }

    /** The texts that it may hold; none if it may hold any. */
    public List<String> enumeration() {
        return line().list("enum");
    }

    /** Its {@code x-kubernetes-patch-strategy}: {@code merge}, {@code retainKeys}, {@code replace}, or none. */
    public List<String> patchStrategies() {
        return line().list("patch");
    }

    /** Its protobuf number, after those of the structs that Go inlines on the way. apiVersion and kind of an object have none. */
    public List<Integer> protobufPath() {
        return line().list("proto").stream().map(Integer::valueOf).toList();
    }

    private TableLine line() {
        TableLine known = line;
        if (known == null) {
            known = new TableLine(text.substring(1));
            line = known;
        }
        return known;
    }

    /** The facts of a line are about its outermost list, map or struct. */
    private static Shape decode(String type, TableLine facts) {
        String mapType = facts.fact("map");
        return switch (type.charAt(0)) {
            case '[' -> list(decode(type.substring(1), TableLine.NONE), facts);
            case '{' -> new Shape.MapOf(decode(type.substring(1), TableLine.NONE), mapType.equals("atomic"));
            default ->
                switch (type) {
                    case "string", "byte" -> Shape.Scalar.STRING;
                    case "int32", "int64" -> Shape.Scalar.INTEGER;
                    case "double" -> Shape.Scalar.NUMBER;
                    case "boolean" -> Shape.Scalar.BOOLEAN;
                    default ->
                        mapType.isEmpty()
                                ? TypeTable.named(type).shape()
                                : TypeTable.named(type).struct(mapType.equals("atomic"));
                };
        };
    }

    private static Shape list(Shape item, TableLine facts) {
        Shape.ListType type = switch (facts.fact("list")) {
            case "map" -> Shape.ListType.MAP;
            case "set" -> Shape.ListType.SET;
            default -> Shape.ListType.ATOMIC;
        };
        List<String> patch = facts.list("patch");
        return new Shape.ListOf(
                item,
                type,
                facts.list("keys"),
                facts.fact("mergeKey"),
                patch.contains("merge"),
                patch.contains("retainKeys"));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof BuiltInField that && text.equals(that.text);
    }

    @Override
    public int hashCode() {
        return text.hashCode();
    }

    @Override
    public String toString() {
        return name();
    }
}
