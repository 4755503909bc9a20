package dev.podsim.spec;

import dev.podsim.document.Field;
import dev.podsim.document.Mapping;
import java.util.List;

/** Named sets of an app's fields. docs/presets.md gives the source of each figure that is not a guess. */
public final class Presets {
    /** One field of a preset, by its dotted path. A guess is typical, but has no source. */
    public record Figure(String preset, String field, Object value, boolean guess) {
        /** Whether an entry's fields set this one. */
        public boolean isSetIn(Mapping fields) {
            int dot = field.lastIndexOf('.');
            Mapping holder =
                    dot < 0 ? fields : fields.mapping(field.substring(0, dot).split("\\.", -1));
            return holder.has(field.substring(dot + 1));
        }

        private Mapping toFields() {
            String[] path = field.split("\\.", -1);
            Mapping fields = Mapping.of(path[path.length - 1], value);
            for (int i = path.length - 2; i >= 0; i--) {
                fields = Mapping.of(path[i], fields);
            }
            return fields;
        }
    }

    private static final String SPRING_BOOT = "spring-boot";
    private static final String NODE = "node";
    private static final String GO = "go";
    private static final String NGINX = "nginx";

    private static final List<Figure> FIGURES = List.of(
            sourced(SPRING_BOOT, "onSigterm", "drain"),
            sourced(SPRING_BOOT, "threads", 200),
            sourced(SPRING_BOOT, "idleTimeout", "60s"),
            sourced(SPRING_BOOT, "maxKeepAliveRequests", 100),
            sourced(SPRING_BOOT, "dns.cache", "30s"),
            sourced(SPRING_BOOT, "dns.negativeCache", "10s"),
            guessed(SPRING_BOOT, "probesShareThreads", true),
            guessed(SPRING_BOOT, "cpu.startup", "10s"),
            guessed(SPRING_BOOT, "cpu.startupThreads", 2),
            guessed(SPRING_BOOT, "cpu.perRequest", "2ms"),
            guessed(SPRING_BOOT, "cold.factor", 3),
            guessed(SPRING_BOOT, "cold.for", "1m"),
            guessed(SPRING_BOOT, "memory.base", "120Mi"),
            guessed(SPRING_BOOT, "memory.heap.growth", "1Mi/s"),
            sourced(NODE, "onSigterm", "ignore"),
            sourced(NODE, "idleTimeout", "5s"),
            guessed(NODE, "threads", 10_000),
            guessed(NODE, "cpu.startup", "1s"),
            guessed(NODE, "cpu.perRequest", "1ms"),
            guessed(NODE, "memory.base", "50Mi"),
            sourced(GO, "onSigterm", "exit"),
            guessed(GO, "threads", 10_000),
            guessed(GO, "startup", "100ms"),
            guessed(GO, "cpu.perRequest", "500us"),
            guessed(GO, "memory.base", "10Mi"),
            sourced(NGINX, "onSigterm", "drain"),
            sourced(NGINX, "threads", 1024),
            sourced(NGINX, "idleTimeout", "65s"),
            guessed(NGINX, "startup", "100ms"),
            guessed(NGINX, "cpu.perRequest", "100us"),
            guessed(NGINX, "memory.base", "5Mi"));

    private Presets() {}

    /** The figures of all presets. */
    public static List<Figure> all() {
        return FIGURES;
    }

    /** The figures that an entry's {@code preset} stands for; none if it is absent. */
    static List<Figure> figuresOf(Field preset) {
        String name = preset.isPresent() ? preset.oneOf(SPRING_BOOT, NODE, GO, NGINX) : "";
        return FIGURES.stream().filter(figure -> figure.preset.equals(name)).toList();
    }

    static Mapping toFields(List<Figure> figures) {
        return figures.stream().map(Figure::toFields).reduce(Mapping.EMPTY, Mapping::mergedWith);
    }

    private static Figure sourced(String preset, String field, Object value) {
        return new Figure(preset, field, value, false);
    }

    private static Figure guessed(String preset, String field, Object value) {
        return new Figure(preset, field, value, true);
    }
}
