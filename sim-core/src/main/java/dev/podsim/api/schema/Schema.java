package dev.podsim.api.schema;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * The built-in kinds that Kubernetes 1.34 serves by default, and their fields. CustomResourceDefinition is left out.
 *
 * <p>They come from a table that the build generates. Each of its lines is a struct: a name, then each field's name and
 * shape, all separated by spaces. A shape is a scalar's name, {@code #N} for the struct on line N, or a shape after
 * <code>[</code> for a list or <code>{</code> for a map. Line 0 has a field named "apiVersion/kind" for each kind.
 * Other lines are parsed only when asked for, which keeps the start of a run short.
 */
public final class Schema {
    private static final List<String> LINES = readTable();
    private static final Shape.Struct KINDS = new Shape.Struct(LINES.get(0));

    private Schema() {}

    /** The shape of a whole object, or empty if it is not a built-in kind at a version that is served. */
    public static Optional<Shape> ofKind(String apiVersion, String kind) {
        // With a slash in it, a kind could make up for the missing half of an apiVersion.
        return kind.contains("/")
                ? Optional.empty()
                : Optional.ofNullable(KINDS.field(String.join("/", apiVersion, kind)));
    }

    /** The apiVersions that serve a kind, in alphabetical order; none if it is not built in. */
    public static List<String> apiVersionsOf(String kind) {
        List<String> apiVersions = new ArrayList<>();
        for (String key : KINDS.fieldNames()) {
            if (kindIn(key).equals(kind)) {
                apiVersions.add(apiVersionIn(key));
            }
        }
        return List.copyOf(apiVersions);
    }

    /** The kinds that an apiVersion serves, in alphabetical order; none if it is not built in, or is not served. */
    public static List<String> kindsOf(String apiVersion) {
        List<String> kinds = new ArrayList<>();
        for (String key : KINDS.fieldNames()) {
            if (apiVersionIn(key).equals(apiVersion)) {
                kinds.add(kindIn(key));
            }
        }
        return List.copyOf(kinds);
    }

    static Shape decode(String encoded) {
        return switch (encoded.charAt(0)) {
            case '[' -> new Shape.ListOf(decode(encoded.substring(1)));
            case '{' -> new Shape.MapOf(decode(encoded.substring(1)));
            case '#' -> new Shape.Struct(LINES.get(Integer.parseInt(encoded.substring(1))));
            default -> Shape.Scalar.valueOf(encoded);
        };
    }

    private static String apiVersionIn(String key) {
        return key.substring(0, key.lastIndexOf('/'));
    }

    private static String kindIn(String key) {
        return key.substring(key.lastIndexOf('/') + 1);
    }

    private static List<String> readTable() {
        try (InputStream table = Objects.requireNonNull(
                Schema.class.getResourceAsStream("fields.txt"), "fields.txt is missing: Maven's build generates it")) {
            return List.of(new String(table.readAllBytes(), US_ASCII).split("\n"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
