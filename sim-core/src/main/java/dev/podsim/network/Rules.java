package dev.podsim.network;

import dev.podsim.measure.Blame;
import dev.podsim.result.Cause;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Where new connections to one port of a Service go, as the EndpointSlices said at one moment. Every node that has
 * applied that moment shares this object.
 */
final class Rules implements Blame.Culprit {
    final long version;
    final Socket[] backends;
    private final Cause cause;
    /** A pod that is listed and not ready, whose mishap may be why there are no backends. */
    private final @Nullable Socket unready;

    private final Supplier<String> whyEmpty;

    Rules(long version, Socket[] backends, Cause cause, @Nullable Socket unready, Supplier<String> whyEmpty) {
        this.unready = unready;
        this.version = version;
        this.backends = backends;
        this.cause = Objects.requireNonNullElse(mishapOf(unready), cause);
        this.whyEmpty = whyEmpty;
    }

    void blameEmptiness(Blame blame) {
        blame.set(Objects.requireNonNullElse(mishapOf(unready), cause), this);
    }

    private static @Nullable Cause mishapOf(@Nullable Socket socket) {
        Server server = socket == null ? null : socket.server();
        return server == null ? null : server.mishap();
    }

    @Override
    public String explain(Cause blamed, double share) {
        return whyEmpty.get();
    }
}
