package dev.podsim.network;

import dev.podsim.measure.Blame;
import dev.podsim.result.Cause;
import java.util.function.Supplier;

/**
 * Where new connections to one port of a Service go, as the EndpointSlices said at one moment. Every node that has
 * applied that moment shares this object.
 */
final class Rules implements Blame.Culprit {
    final long version;
    final Socket[] backends;
    /** What a failure is put down to while there are no backends. */
    final Cause cause;

    private final Supplier<String> whyEmpty;

    Rules(long version, Socket[] backends, Cause cause, Supplier<String> whyEmpty) {
        this.version = version;
        this.backends = backends;
        this.cause = cause;
        this.whyEmpty = whyEmpty;
    }

    @Override
    public String explain(Cause blamed, double share) {
        return whyEmpty.get();
    }
}
