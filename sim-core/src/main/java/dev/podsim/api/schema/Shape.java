package dev.podsim.api.schema;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What Kubernetes accepts at one place in a manifest. */
public sealed interface Shape {

    /** An object with a fixed set of fields, such as a {@code Container}. */
    final class Struct implements Shape {
        private final String name;
        private final Map<String, String> encodedFields = new LinkedHashMap<>();

        Struct(String line) {
            String[] words = line.split(" ", -1);
            name = words[0];
            for (int i = 1; i < words.length; i += 2) {
                encodedFields.put(words[i], words[i + 1]);
            }
        }

        /** Kubernetes' name for this type, as {@code kubectl explain} prints it. */
        public String name() {
            return name;
        }

        /** The names of all its fields, in alphabetical order. */
        public List<String> fieldNames() {
            return List.copyOf(encodedFields.keySet());
        }

        /** The shape of a field, or null if there is no field of exactly that name. */
        public @Nullable Shape field(String fieldName) {
            String encoded = encodedFields.get(fieldName);
            return encoded == null ? null : Schema.decode(encoded);
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Struct that && name.equals(that.name) && encodedFields.equals(that.encodedFields);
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

    /** A list whose items all have one shape. */
    record ListOf(Shape item) implements Shape {}

    /** An object whose keys are the user's, such as {@code labels}, and whose values all have one shape. */
    record MapOf(Shape value) implements Shape {}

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
