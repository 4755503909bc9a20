package dev.podsim.network;

import dev.podsim.api.discovery.EndpointSlice;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Where one version of a slice leads on one port. It is kept, since a large Service changes a slice at a time. */
final class SliceSockets {
    final Socket[] ready;

    /** Those that terminate and still serve. */
    final Socket[] terminating;

    /** The first that is neither. */
    final @Nullable Socket unready;

    private final long version;
    private final int port;

    /** A negative port leads nowhere. */
    SliceSockets(EndpointSlice slice, int port, Network network) {
        this.port = port;
        version = slice.metadata().stamps().resourceVersion();
        List<Socket> serving = new ArrayList<>();
        List<Socket> leaving = new ArrayList<>();
        Socket first = null;
        for (EndpointSlice.Endpoint endpoint : port < 0 ? List.<EndpointSlice.Endpoint>of() : slice.endpoints()) {
            if (endpoint.ready() || (endpoint.serving() && endpoint.terminating())) {
                (endpoint.ready() ? serving : leaving).add(network.socketOf(endpoint, port));
            } else if (first == null && !endpoint.terminating()) {
                first = network.socketOf(endpoint, port);
            }
        }
        ready = serving.toArray(Socket[]::new);
        terminating = leaving.toArray(Socket[]::new);
        unready = first;
    }

    boolean isOf(EndpointSlice slice, int number) {
        return version == slice.metadata().stamps().resourceVersion() && port == number;
    }

    static Socket[] join(List<SliceSockets> slices, Function<SliceSockets, Socket[]> part) {
        Socket[] all = new Socket
                [slices.stream().mapToInt(slice -> part.apply(slice).length).sum()];
        int filled = 0;
        for (SliceSockets slice : slices) {
            Socket[] some = part.apply(slice);
            System.arraycopy(some, 0, all, filled, some.length);
            filled += some.length;
        }
        return all;
    }
}
