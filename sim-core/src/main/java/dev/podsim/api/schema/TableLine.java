package dev.podsim.api.schema;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;

/** A line of a table: words that count by their place, then flags such as {@code required} and facts such as {@code keys=a,b}. */
final class TableLine {
    static final TableLine NONE = new TableLine("");

    private final String[] words;

    TableLine(String text) {
        words = text.split(" ", -1);
    }

    static String readTable(String name) {
        try (InputStream table = Objects.requireNonNull(TableLine.class.getResourceAsStream(name), name)) {
            return new String(table.readAllBytes(), ISO_8859_1);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    String word(int place) {
        return words[place];
    }

    /** Flags come after the third word. */
    boolean has(String flag) {
        return List.of(words).lastIndexOf(flag) > 2;
    }

    /** Empty if the line does not state it. */
    String fact(String name) {
        for (String word : words) {
            if (word.startsWith(name) && word.startsWith("=", name.length())) {
                return word.substring(name.length() + 1);
            }
        }
        return "";
    }

    /** In an item, {@code %20} stands for a space. */
    List<String> list(String name) {
        String fact = fact(name);
        return fact.isEmpty() ? List.of() : List.of(fact.replace("%20", " ").split(",", -1));
    }
}
