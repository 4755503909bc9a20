package dev.podsim.network;

/** Lasting connections, used in turn, each carrying any number of requests. */
final class Multiplexed implements Transport {
    private final Connection[] connections;
    private int turn;

    Multiplexed(Connection[] connections) {
        this.connections = connections;
    }

    @Override
    public void begin(Request request) {
        turn = turn + 1 == connections.length ? 0 : turn + 1;
        connections[turn].send(request);
    }

    @Override
    public boolean pins() {
        return true;
    }
}
