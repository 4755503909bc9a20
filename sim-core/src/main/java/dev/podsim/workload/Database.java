package dev.podsim.workload;

import dev.podsim.api.meta.Quantity;
import dev.podsim.engine.Durations;
import dev.podsim.engine.EventQueue;
import dev.podsim.engine.RandomStream;
import dev.podsim.kernel.CpuTask;
import dev.podsim.kernel.SharedProcessor;
import dev.podsim.measure.Blame;
import dev.podsim.measure.Level;
import dev.podsim.result.Cause;
import dev.podsim.result.DatabaseSummary;
import dev.podsim.spec.DatabaseSpec;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** A database: a number of connections, and cores that the running queries share. */
public final class Database implements Blame.Culprit {
    private final SharedProcessor processor;
    private final RandomStream random;
    private final Level connections = new Level();
    private final Set<ConnectionPool> pools = new LinkedHashSet<>();
    private DatabaseSpec spec;
    private long refused;

    Database(DatabaseSpec spec, EventQueue queue, RandomStream random) {
        this.spec = spec;
        this.random = random;
        processor = new SharedProcessor(queue, spec.cores(), spec.contention());
    }

    public Level connections() {
        return connections;
    }

    public int maxConnections() {
        return spec.maxConnections();
    }

    public DatabaseSummary summary() {
        return new DatabaseSummary(connections.max(), refused);
    }

    /** Running queries keep their length. Going down ends them, and every connection. */
    public void change(DatabaseSpec.Change change) {
        boolean wasDown = spec.down();
        spec = spec.with(change);
        processor.reconfigure(spec.cores(), spec.contention());
        if (spec.down() && !wasDown) {
            processor.cancelAll();
            List.copyOf(pools).forEach(ConnectionPool::broken);
        } else if (wasDown && !spec.down()) {
            pools.forEach(ConnectionPool::fill);
        }
    }

    void begin() {
        connections.resetExtremes();
        refused = 0;
    }

    void register(ConnectionPool pool) {
        pools.add(pool);
    }

    void unregister(ConnectionPool pool) {
        pools.remove(pool);
    }

    boolean hasRoom() {
        return !spec.down() && connections.value() < spec.maxConnections();
    }

    /** Opens a connection, unless it is down or full. */
    boolean connect() {
        if (hasRoom()) {
            connections.add(1);
            return true;
        }
        refused += spec.down() ? 0 : 1;
        return false;
    }

    void disconnect() {
        connections.add(-1);
    }

    Cause causeOfRefusal() {
        return spec.down() ? Cause.DATABASE_DOWN : Cause.DATABASE_CONNECTIONS;
    }

    void query(CpuTask query) {
        processor.run(query, Math.max(1, spec.query().sample(random)));
    }

    /** How long one more query would take at the present load, in nanoseconds. */
    double expectedQueryTime() {
        return meanQueryTime(processor.running() + 1);
    }

    private double meanQueryTime(int running) {
        return spec.query().mean() / processor.speedOfEach(running);
    }

    @Override
    public String explain(Cause cause, double share) {
        return switch (cause) {
            case DATABASE_DOWN -> spec.name() + " was down";
            case DATABASE_CONNECTIONS ->
                "there was no free connection; " + spec.name() + " had " + connections.value() + " of "
                        + spec.maxConnections() + " in use";
            default ->
                spec.name() + " ran " + processor.running() + " queries at once on "
                        + Quantity.ofMillis(Math.round(spec.cores() * 1000)) + (spec.cores() == 1 ? " core" : " cores")
                        + ", so that each took about "
                        + Durations.describe(Math.round(meanQueryTime(processor.running())));
        };
    }

    @Override
    public boolean belongsToCaller() {
        return true;
    }
}
