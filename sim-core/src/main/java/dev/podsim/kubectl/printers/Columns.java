package dev.podsim.kubectl.printers;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** The columns of one kind's table. */
final class Columns {
    private record Column(String header, boolean wide, Function<Doc, Object> cell) {}

    private final List<Column> columns = new ArrayList<>();
    private boolean wide;

    /** Starts with NAME. */
    static Columns named() {
        return new Columns().add("NAME", Doc::name);
    }

    Columns add(String header, Function<Doc, Object> cell) {
        columns.add(new Column(header, wide, cell));
        return this;
    }

    Columns text(String header, String path, String otherwise) {
        return add(header, doc -> doc.text(path, otherwise));
    }

    Columns number(String header, String path) {
        return text(header, path, "0");
    }

    Columns age() {
        return add("AGE", Doc::age);
    }

    /** The columns after this are for {@code -o wide}. */
    Columns wide() {
        wide = true;
        return this;
    }

    Columns narrow() {
        wide = false;
        return this;
    }

    List<String> headers(boolean all) {
        return shown(all).map(Column::header).toList();
    }

    List<String> cells(Doc doc, boolean all) {
        return shown(all).map(column -> column.cell.apply(doc).toString()).toList();
    }

    private Stream<Column> shown(boolean all) {
        return columns.stream().filter(column -> all || !column.wide);
    }
}
