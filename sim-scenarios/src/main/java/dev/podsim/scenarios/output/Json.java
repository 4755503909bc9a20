package dev.podsim.scenarios.output;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import dev.podsim.document.Mapping;
import dev.podsim.document.Scalar;
import dev.podsim.document.Sequence;
import dev.podsim.document.Value;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Map;

/** Writes documents as JSON. All but ASCII is escaped, so that it is safe on any terminal. */
public final class Json {
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
            .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
            .build();

    private Json() {}

    /** A generator that leaves the stream open, and writes nothing between two documents. */
    static JsonGenerator generator(OutputStream out) throws IOException {
        return FACTORY.createGenerator(out).setRootValueSeparator(null);
    }

    /** One document on one line. */
    public static String compact(Value value) {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = FACTORY.createGenerator(text)) {
            write(value, json);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    /** One document over many lines. The items of a list share a line, unless {@code listLines}. */
    public static String indented(Value value, String indent, boolean listLines) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try {
            writeIndented(value, indent, listLines, out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return out.toString(StandardCharsets.UTF_8);
    }

    static void writeLine(Value value, JsonGenerator json) throws IOException {
        write(value, json);
        json.writeRaw('\n');
    }

    static void writeIndented(Value value, String indent, boolean listLines, OutputStream out) throws IOException {
        Separators separators = Separators.createDefaultInstance()
                .withRootSeparator("")
                .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
                .withObjectEmptySeparator("")
                .withArrayEmptySeparator("");
        DefaultIndenter indenter = new DefaultIndenter(indent, "\n");
        DefaultPrettyPrinter printer = new DefaultPrettyPrinter(separators).withObjectIndenter(indenter);
        try (JsonGenerator json = generator(out)) {
            json.setPrettyPrinter(listLines ? printer.withArrayIndenter(indenter) : printer);
            writeLine(value, json);
        }
    }

    /** In as few digits as are exact. */
    static BigDecimal seconds(Duration time) {
        BigDecimal seconds = BigDecimal.valueOf(time.toNanos(), 9).stripTrailingZeros();
        return seconds.setScale(Math.max(0, seconds.scale()));
    }

    private static void write(Value value, JsonGenerator json) throws IOException {
        if (value instanceof Mapping mapping) {
            json.writeStartObject();
            for (Map.Entry<String, Value> entry : mapping.entries().entrySet()) {
                json.writeFieldName(entry.getKey());
                write(entry.getValue(), json);
            }
            json.writeEndObject();
        } else if (value instanceof Sequence sequence) {
            json.writeStartArray();
            for (Value item : sequence.items()) {
                write(item, json);
            }
            json.writeEndArray();
        } else {
            json.writeObject(((Scalar) value).value());
        }
    }
}
