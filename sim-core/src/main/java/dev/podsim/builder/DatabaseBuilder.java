package dev.podsim.builder;

import dev.podsim.document.Mapping;
import dev.podsim.engine.Distribution;
import java.math.BigDecimal;
import java.time.Duration;

/** One entry of {@code databases}, or a change to one. */
public final class DatabaseBuilder extends DocumentBuilder<DatabaseBuilder> {
    private DatabaseBuilder(Mapping document) {
        super(document, DatabaseBuilder::new);
    }

    /** The database of this name. */
    public static DatabaseBuilder named(String name) {
        return new DatabaseBuilder(Mapping.of("name", name));
    }

    /** How many queries it runs at full speed. */
    public DatabaseBuilder cores(double cores) {
        return set("cores", cores);
    }

    /** How many connections applications may open. */
    public DatabaseBuilder maxConnections(int count) {
        return set("maxConnections", count);
    }

    /** A query's time on a core of its own. */
    public DatabaseBuilder query(Duration time) {
        return set("query", time);
    }

    /** A query's time on a core of its own. */
    public DatabaseBuilder query(Distribution time) {
        return set("query", time);
    }

    /** How much each query beyond its cores slows all of them: 0.02 is 2%. */
    public DatabaseBuilder contention(double contention) {
        return set("contention", BigDecimal.valueOf(contention).toPlainString());
    }

    /** Whether it refuses all connections. */
    public DatabaseBuilder down(boolean down) {
        return set("down", down);
    }
}
