package dev.podsim.api.schema;

import dev.podsim.document.Value;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What Kubernetes accepts at one place in a manifest. */
public sealed interface Shape {

    /** An object with a fixed set of fields, such as a {@code Container}. */
    final class Struct implements Shape {
        private final String name;
        private final Map<String, ? extends Member> members;
        private final boolean atomic;
        private final boolean preservesUnknownFields;

        Struct(String name, Map<String, ? extends Member> members, boolean atomic, boolean preservesUnknownFields) {
            this.name = name;
            this.members = members;
            this.atomic = atomic;
            this.preservesUnknownFields = preservesUnknownFields;
        }

        /** An object in a custom resource. */
        public static Struct of(
                String name,
                Map<String, Shape> fields,
                Map<String, Value> defaults,
                boolean atomic,
                boolean preservesUnknownFields) {
            return lazy(
                    name,
                    fields.keySet(),
                    field -> Objects.requireNonNull(fields.get(field)),
                    defaults,
                    atomic,
                    preservesUnknownFields);
        }

        /** The same, with each field's shape made only when it is first asked for. */
        public static Struct lazy(
                String name,
                Collection<String> fields,
                Function<String, Shape> shapeOf,
                Map<String, Value> defaults,
                boolean atomic,
                boolean preservesUnknownFields) {
            Map<String, Shape> made = new ConcurrentHashMap<>();
            Map<String, Member> members = new TreeMap<>();
            for (String field : fields) {
                members.put(field, new Member.Custom(() -> made.computeIfAbsent(field, shapeOf), defaults.get(field)));
            }
            return new Struct(name, members, atomic, preservesUnknownFields);
        }

        /** Kubernetes' name for this type, as {@code kubectl explain} prints it. */
        public String name() {
            return name;
        }

        /** The names of all its fields, in alphabetical order. */
        public List<String> fieldNames() {
            return List.copyOf(members.keySet());
        }

        /** The shape of a field, or null if there is no field of exactly that name. */
        public @Nullable Shape field(String fieldName) {
            Member member = members.get(fieldName);
            return member == null ? null : member.shape();
        }

        /** A field's default in OpenAPI, such as TCP for a port's protocol, or null if it has none there. */
        public @Nullable Value defaultOf(String fieldName) {
            Member member = members.get(fieldName);
            return member == null ? null : member.defaultValue();
        }

        /** What Go's JSON does with a field's zero value. A custom resource keeps every value. */
        public Zero zero(String fieldName) {
            Member member = members.get(fieldName);
            return member == null ? Zero.KEPT : member.zero();
        }

        /** A field's {@code x-kubernetes-patch-strategy}: {@code merge}, {@code retainKeys}, {@code replace}, or none. */
        public List<String> patchStrategies(String fieldName) {
            return members.get(fieldName) instanceof BuiltInField field ? field.patchStrategies() : List.of();
        }

        /** Whether server-side apply owns and replaces it as a whole. */
        public boolean atomic() {
            return atomic;
        }

        /** Whether it keeps fields besides those that it names. */
        public boolean preservesUnknownFields() {
            return preservesUnknownFields;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Struct that
                    && name.equals(that.name)
                    && atomic == that.atomic
                    && preservesUnknownFields == that.preservesUnknownFields
                    && members.equals(that.members);
        }

        @Override
        public int hashCode() {
            return name.hashCode();
        }

        @Override
        public String toString() {
            return name;
        }
    }

    /**
     * A list whose items all have one shape.
     *
     * @param type how server-side apply merges it
     * @param keys the fields that identify an item of a list of type {@code MAP}
     * @param patchMergeKey the field by which a strategic merge patch matches items; empty if there is none
     * @param patchMerges whether a strategic merge patch merges it, rather than replacing it
     * @param retainsKeys whether its items' patch strategy is retainKeys
     */
    record ListOf(
            Shape item,
            ListType type,
            List<String> keys,
            String patchMergeKey,
            boolean patchMerges,
            boolean retainsKeys)
            implements Shape {}

    /** An object whose keys are the user's, such as {@code labels}. Server-side apply replaces an atomic one as a whole. */
    record MapOf(Shape value, boolean atomic) implements Shape {}

    /** A list's {@code x-kubernetes-list-type}. */
    enum ListType {
        ATOMIC,
        SET,
        MAP
    }

    /** What Go's JSON does with a field that holds 0, false, or an empty text, list or map. */
    enum Zero {
        /** It is a pointer, so it is written if it was set. */
        KEPT,
        /** It has {@code omitempty}. */
        OMITTED,
        /** It has neither, or is a struct, on which {@code omitempty} has no effect. */
        ALWAYS_WRITTEN
    }

    /** A value with no fields to check. */
    enum Scalar implements Shape {
        /** Text, which includes timestamps, base64 data and enumerations. */
        STRING,
        INTEGER,
        NUMBER,
        BOOLEAN,
        /** An amount such as {@code 500m} or {@code 2}, as a string or a number. */
        QUANTITY,
        /** An integer, or a string such as a port's name or a percentage. */
        INT_OR_STRING,
        /** Anything at all, objects and lists included. */
        ANY
    }
}
