package dev.podsim.server.discovery;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.podsim.api.schema.BuiltInField;
import dev.podsim.api.schema.BuiltInType;
import dev.podsim.api.schema.Shape;
import dev.podsim.document.Mapping;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The descriptions of built-in types and fields, which {@code kubectl explain} prints. The build extracts them from the
 * Kubernetes Java client into a table. A line has a key in lower case, a space, and the text. A key is {@code v1pod} or
 * {@code v1pod.spec}, with the group in front where two groups share a type's name.
 */
final class Descriptions {
    private static final Map<String, String> TEXTS = read();

    private Descriptions() {}

    static Mapping of(BuiltInType type) {
        return Mapping.of("description", find(type, ""));
    }

    /** The client has no text for a field that holds one struct, so that of the struct stands in. */
    static Mapping of(BuiltInType type, BuiltInField field) {
        String text = find(type, "." + field.name().replace("-", "").replace("$", ""));
        return text == null && field.shape() instanceof Shape.Struct
                ? of(BuiltInType.named(field.elementType()))
                : Mapping.of("description", text);
    }

    private static @Nullable String find(BuiltInType type, String field) {
        String withGroup = (type.name().replace(".", "") + field).toLowerCase(Locale.ROOT);
        return TEXTS.getOrDefault(
                withGroup, TEXTS.get(withGroup.substring(type.name().indexOf('.'))));
    }

    private static Map<String, String> read() {
        try (InputStream table = Objects.requireNonNull(
                Descriptions.class.getResourceAsStream("descriptions.txt"),
                "descriptions.txt is missing: Maven's build generates it")) {
            Map<String, String> texts = new HashMap<>();
            for (String line : new String(table.readAllBytes(), UTF_8).split("\n", -1)) {
                int space = line.indexOf(' ');
                texts.put(line.substring(0, space), line.substring(space + 1));
            }
            return texts;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
