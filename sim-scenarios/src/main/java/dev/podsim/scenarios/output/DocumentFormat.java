package dev.podsim.scenarios.output;

import dev.podsim.document.Mapping;
import dev.podsim.document.Scalar;
import dev.podsim.document.Sequence;
import dev.podsim.document.Value;
import dev.podsim.kubectl.Output;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.Yaml;

/** {@code -o yaml} and {@code -o json}, with keys in alphabetical order as kubectl has them. */
public enum DocumentFormat implements Output.Renderer {
    YAML,
    JSON;

    @Override
    public List<String> render(Mapping document) {
        Object sorted = plain(document);
        return (this == YAML ? yaml(sorted) : json(Value.of(Objects.requireNonNull(sorted))))
                .lines()
                .toList();
    }

    private static String yaml(@Nullable Object document) {
        DumperOptions options = new DumperOptions();
        options.setDefaultFlowStyle(DumperOptions.FlowStyle.BLOCK);
        options.setSplitLines(false);
        options.setAllowUnicode(false);
        options.setNonPrintableStyle(DumperOptions.NonPrintableStyle.ESCAPE);
        return new Yaml(options).dump(document);
    }

    private static String json(Value document) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try {
            Json.writeIndented(document, "    ", true, out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return out.toString(StandardCharsets.UTF_8);
    }

    private static @Nullable Object plain(Value value) {
        if (value instanceof Mapping mapping) {
            Map<String, @Nullable Object> entries = new TreeMap<>();
            mapping.withoutNulls().entries().forEach((key, entry) -> entries.put(key, plain(entry)));
            return entries;
        }
        return value instanceof Sequence sequence
                ? new ArrayList<>(
                        sequence.items().stream().map(DocumentFormat::plain).toList())
                : ((Scalar) value).value();
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
