package dev.podsim.workload;

import dev.podsim.api.meta.ObjectKey;
import dev.podsim.engine.Durations;
import dev.podsim.engine.EventQueue;
import dev.podsim.engine.Seed;
import dev.podsim.engine.Timer;
import dev.podsim.measure.TrafficMeter;
import dev.podsim.network.Client;
import dev.podsim.network.Network;
import dev.podsim.network.Request;
import dev.podsim.network.Route;
import dev.podsim.result.Failure;
import dev.podsim.spec.Traffic;
import java.util.List;

/** The clients of one entry of {@code traffic}. */
public final class TrafficSource extends Timer implements Request.Caller {
    private final Traffic traffic;
    private final EventQueue queue;
    private final Client client;
    private final TrafficMeter meter;
    private final Seed seed;

    private Arrivals arrivals;
    private long origin;
    private long end = Durations.NEVER;
    private long countsFrom = Durations.NEVER;

    /** Its requests enter through the given nodes. */
    public TrafficSource(
            Traffic traffic, List<String> nodes, Network network, EventQueue queue, TrafficMeter meter, Seed runSeed) {
        this.traffic = traffic;
        this.queue = queue;
        this.meter = meter;
        seed = runSeed.child("traffic/" + traffic.name());
        List<Route> routes = nodes.stream()
                .map(node -> network.route(node, traffic.service(), ObjectKey.DEFAULT_NAMESPACE))
                .toList();
        client = network.client(routes, traffic.client(), seed);
        Traffic.RateStep first = traffic.steps().get(0);
        boolean opensAtOnce = first.at() == 0 && first.ramp() == 0;
        arrivals = new Arrivals(opensAtOnce ? List.of(first) : List.of(), traffic.arrivals(), seed.stream("warm-up"));
    }

    /** Sends at the opening rate, uncounted, until {@link #begin}. */
    public void warmUp() {
        origin = queue.now();
        scheduleNext();
    }

    /** Follows its steps from now, which is t=0, for {@code duration}. */
    public void begin(long duration) {
        arrivals = new Arrivals(traffic.steps(), traffic.arrivals(), seed.stream("arrivals"));
        origin = queue.now();
        countsFrom = origin;
        end = origin + duration;
        scheduleNext();
    }

    /** Whether a request that it has sent has not ended yet. */
    public boolean isWaiting() {
        return client.open() > 0;
    }

    @Override
    protected void fire() {
        if (queue.now() >= countsFrom) {
            meter.begun(queue.now());
        }
        client.send(this, 0);
        scheduleNext();
    }

    private void scheduleNext() {
        long time = Durations.plus(origin, arrivals.next());
        queue.schedule(this, time < end ? time : Durations.NEVER);
    }

    @Override
    public void answered(Request request) {
        long startedAt = request.startedAt();
        if (startedAt < countsFrom) {
            return;
        }
        Failure failure = request.failure();
        if (failure == null) {
            meter.succeeded(startedAt, queue.now() - startedAt);
        } else {
            meter.failed(startedAt, failure, request.blame());
        }
    }
}
