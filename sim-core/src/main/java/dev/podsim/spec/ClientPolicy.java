package dev.podsim.spec;

import dev.podsim.document.Field;
import dev.podsim.engine.Distribution;
import dev.podsim.engine.Durations;
import dev.podsim.result.Failure;
import java.util.List;
import java.util.TreeSet;

/**
 * How a client waits, retries and connects.
 *
 * @param timeout per attempt
 * @param keepAlive how many lasting connections it has; 0 if it opens one per request
 */
public record ClientPolicy(long timeout, Retries retries, int keepAlive) {
    static final long TIMEOUT = 10 * Durations.SECOND;

    private static final int MOST_RETRIES = 1000;
    private static final int MOST_CONNECTIONS = 100_000;

    /** Up to {@code max} more attempts, each {@code backoff} after a failure of one of the kinds in {@code when}. */
    public record Retries(int max, Distribution backoff, List<Failure> when) {
        static Retries decode(Field retries) {
            List<Failure> any = List.of(Failure.values());
            if (!retries.isMapping()) {
                return new Retries(retries.integer(0, 0, MOST_RETRIES), Distribution.ZERO, any);
            }
            Field when = retries.get("when");
            Retries decoded = new Retries(
                    retries.get("max").required().integer(0, 0, MOST_RETRIES),
                    Units.distribution(retries.get("backoff"), 0),
                    when.isPresent()
                            ? List.copyOf(new TreeSet<>(when.list(kind -> kind.oneOf(Failure.REFUSED))))
                            : any);
            retries.rejectUnknownFields();
            return decoded;
        }
    }

    static ClientPolicy decode(Field client, long defaultTimeout) {
        return new ClientPolicy(
                Units.positiveDuration(client.get("timeout"), defaultTimeout),
                Retries.decode(client.get("retries")),
                keepAlive(client.get("connections")));
    }

    private static int keepAlive(Field connections) {
        if (!connections.isMapping()) {
            if (!connections.text("perRequest").equals("perRequest")) {
                connections.reject("must be perRequest, or a map such as {keepAlive: 8}");
            }
            return 0;
        }
        int count = connections.get("keepAlive").required().integer(1, 1, MOST_CONNECTIONS);
        Units.notBuilt(connections, "multiplex", "maxAge", "idleTimeout", "deadAfter");
        connections.rejectUnknownFields();
        return count;
    }
}
