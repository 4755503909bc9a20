package dev.podsim.junit;

import dev.podsim.Result;
import dev.podsim.result.Requests;

/** Assertions on the requests of one traffic. */
public final class TrafficAssert extends AbstractRequestsAssert<TrafficAssert> {
    private final String name;
    private final Requests requests;

    TrafficAssert(Result result, String name, Requests requests) {
        super(result, TrafficAssert.class);
        this.name = name;
        this.requests = requests;
    }

    @Override
    Requests requests() {
        return requests;
    }

    @Override
    String seriesPrefix() {
        return "traffic/" + name + "/";
    }

    @Override
    String subject() {
        return "requests to " + name;
    }
}
