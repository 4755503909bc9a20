package dev.podsim.kubectl.printers;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.text.WordUtils;

/** Writes the lines of {@code describe}, at one depth. */
record Sheet(Table table, String margin) {
    Sheet indented() {
        return new Sheet(table, margin + "  ");
    }

    Sheet row(Object... cells) {
        List<Object> row = new ArrayList<>(List.of(cells));
        row.set(0, margin + cells[0]);
        table.row(row);
        return this;
    }

    Sheet field(String name, Object value) {
        return row(name + ":", value);
    }

    /** Leaves out an empty value. */
    Sheet optional(String name, String value) {
        return value.isEmpty() ? this : field(name, value);
    }

    /** One value a line. */
    Sheet fields(String name, List<String> values) {
        field(name, values.isEmpty() ? Doc.NONE : values.get(0));
        values.stream().skip(1).forEach(value -> row("", value));
        return this;
    }

    /** Writes a heading, and gives the sheet for what is under it. */
    Sheet section(String name) {
        return row(name + ":").indented();
    }

    /** The heading of a table, underlined. */
    Sheet header(String... titles) {
        return row((Object[]) titles)
                .row(Stream.of(titles).map(title -> "-".repeat(title.length())).toArray());
    }

    Sheet identity(Doc doc) {
        return field("Name", doc.name()).optional("Namespace", doc.text("metadata.namespace"));
    }

    Sheet labels(Doc doc) {
        return fields("Labels", doc.pairs("metadata.labels", "="))
                .fields("Annotations", doc.pairs("metadata.annotations", ": "));
    }

    Sheet metadata(Doc doc) {
        return identity(doc).labels(doc);
    }

    Sheet controller(Doc doc) {
        doc.list("metadata.ownerReferences").stream()
                .filter(owner -> owner.isTrue("controller"))
                .forEach(owner -> field("Controlled By", Autoscalers.reference(owner)));
        return this;
    }

    /** A table of these fields of its conditions, if it has any. */
    Sheet conditions(Doc doc, String... titles) {
        List<Doc> conditions = doc.list("status.conditions");
        if (!conditions.isEmpty()) {
            Sheet rows = section("Conditions").header(titles);
            for (Doc condition : conditions) {
                rows.row(Stream.of(titles)
                        .map(title -> condition.text(WordUtils.uncapitalize(title)))
                        .toArray());
            }
        }
        return this;
    }
}
