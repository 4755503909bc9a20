package dev.podsim.api.schema;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Reads {@code types.txt}, which has a paragraph for each type, sorted by name. Its first line gives the name, the name in
 * OpenAPI and the type's facts. Each further line is a {@link BuiltInField}. A paragraph is found by bisection and parsed
 * when it is first asked for, which keeps the start of a run short.
 */
final class TypeTable {
    private static final String GAP = "\n\n";
    private static final String TEXT = String.join("", GAP, TableLine.readTable("types.txt"), "\n");
    private static final Map<String, BuiltInType> PARSED = new ConcurrentHashMap<>();

    private TypeTable() {}

    static BuiltInType named(String name) {
        BuiltInType type = PARSED.get(name);
        if (type == null) {
            type = new BuiltInType(paragraph(name).split("\n", -1));
            PARSED.putIfAbsent(name, type);
        }
        return type;
    }

    private static String paragraph(String name) {
        int low = 0;
        int high = TEXT.length() - GAP.length();
        while (low < high) {
            int gap = TEXT.lastIndexOf(GAP, (low + high) / 2);
            int start = gap + GAP.length();
            int end = TEXT.indexOf(GAP, start);
            int order = name.compareTo(TEXT.substring(start, TEXT.indexOf(' ', start)));
            if (order == 0) {
                return TEXT.substring(start, end);
            } else if (order < 0) {
                high = gap;
            } else {
                low = end;
            }
        }
        throw new IllegalArgumentException("Kubernetes 1.34 has no type " + name);
    }
}
