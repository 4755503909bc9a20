package dev.podsim.builder;

import dev.podsim.document.Mapping;
import java.time.Duration;
import java.util.List;

/** One of an app's {@code routes}: what the requests for a path cost. What it leaves out is as for the app. */
public final class RouteBuilder extends DocumentBuilder<RouteBuilder> {
    private RouteBuilder(Mapping document) {
        super(document, RouteBuilder::new);
    }

    /** For this path, and those below it. */
    public static RouteBuilder path(String path) {
        return new RouteBuilder(Mapping.of("path", path));
    }

    /** It also gets this share, from 0 to 1, of the requests that name no path. */
    public RouteBuilder share(double share) {
        return set("share", percent(share));
    }

    /** The CPU time of a request. */
    public RouteBuilder cpuPerRequest(Duration time) {
        return set("cpu.perRequest", time);
    }

    /** The field {@code wait}: a request's time off the CPU. */
    public RouteBuilder waits(Duration time) {
        return set("wait", time);
    }

    /** Each request's chance of a 500, from 0 to 1. */
    public RouteBuilder errors(double chance) {
        return set("errors", percent(chance));
    }

    /** What each request calls, in place of the app's own calls. */
    public RouteBuilder calls(CallBuilder... calls) {
        return set("calls", List.of(calls));
    }
}
