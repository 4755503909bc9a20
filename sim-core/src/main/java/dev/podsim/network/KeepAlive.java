package dev.podsim.network;

import dev.podsim.engine.EventQueue;
import dev.podsim.engine.RandomStream;
import dev.podsim.measure.Blame;
import dev.podsim.result.Cause;
import dev.podsim.result.Failure;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collections;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Lasting connections, each carrying one request at a time and used in turn. A connection stays with its process,
 * whatever the routing says, until that stops listening. The client sees such a close at once, and opens another when
 * it next needs one.
 */
final class KeepAlive implements Transport, Blame.Culprit {
    /** One of the client's connections, open if it has a server. */
    static final class Connection {
        final Route route;

        @Nullable
        Socket socket;

        @Nullable
        Server server;

        @Nullable
        Request carrying;

        Connection(Route route) {
            this.route = route;
        }

        boolean isOpen() {
            return server != null && server.isListening();
        }
    }

    private final EventQueue queue;
    private final RandomStream random;
    private final Connection[] connections;
    private final ArrayDeque<Connection> free = new ArrayDeque<>();
    private final Line waiting = new Line() {
        @Override
        public void blameWait(Blame blame) {
            blameBusyConnections(blame);
        }
    };

    KeepAlive(int size, Route[] routes, EventQueue queue, RandomStream random) {
        this.queue = queue;
        this.random = random;
        connections = new Connection[size];
        Arrays.setAll(connections, index -> new Connection(routes[index % routes.length]));
        Collections.addAll(free, connections);
    }

    @Override
    public void begin(Request request) {
        Connection connection = free.poll();
        if (connection == null) {
            waiting.add(request, queue.now());
        } else {
            send(request, connection);
        }
    }

    @Override
    public void arrive(Request request) {
        Connection connection = Objects.requireNonNull(request.connection);
        if (connection.server != null && !connection.isOpen()) {
            send(request, connection); // it closed under the request, before any byte was taken
            return;
        }
        Socket socket = Objects.requireNonNull(request.destination);
        connection.socket = socket;
        connection.server = socket.server();
        socket.deliver(request);
    }

    @Override
    public void end(Request request) {
        Connection connection = request.connection;
        if (connection == null) {
            return;
        }
        request.connection = null;
        connection.carrying = null;
        if (request.failure != null && request.failure != Failure.SERVER_ERROR) {
            connection.server = null;
        }
        if (waiting.isEmpty()) {
            free.add(connection);
        } else {
            send(waiting.take(), connection);
        }
    }

    private void send(Request request, Connection connection) {
        request.connection = connection;
        connection.carrying = request;
        if (connection.isOpen()) {
            request.client.transmit(request, Objects.requireNonNull(connection.socket));
        } else {
            connection.server = null;
            connection.route.connect(request, random);
        }
    }

    /** The line is as slow as the requests that hold the connections, so the oldest of those says why. */
    private void blameBusyConnections(Blame blame) {
        Request oldest = null;
        for (Connection connection : connections) {
            Request carried = connection.carrying;
            if (carried != null && (oldest == null || carried.deadline < oldest.deadline)) {
                oldest = carried;
            }
        }
        if (oldest != null && blame.mayLookDeeper()) {
            oldest.blameWait(blame);
            if (blame.cause() != Cause.SLOW) {
                return;
            }
        }
        blame.set(Cause.OVERLOADED, this);
    }

    @Override
    public String explain(Cause cause, double share) {
        return "all " + connections.length + " of the client's connections were busy";
    }
}
