package dev.podsim.builder;

import dev.podsim.document.Mapping;
import java.time.Duration;

/** A step's {@code apiFault}. It strikes your reconcilers and HTTP clients, and never the built-in controllers. */
public final class ApiFaultBuilder extends DocumentBuilder<ApiFaultBuilder> {
    private ApiFaultBuilder(Mapping document) {
        super(document, ApiFaultBuilder::new);
    }

    /** For a time, each write that names a resourceVersion gets 409, as if another writer had come first. */
    public static ApiFaultBuilder conflicts(Duration time) {
        return of("conflict", time);
    }

    /** For a time, each request gets 429, 500, 503 or 504, and changes nothing. */
    public static ApiFaultBuilder errors(int code, Duration time) {
        return of("error", time).set("code", code);
    }

    /** For a time, watches and the caches that they feed fall behind. Then they catch up with every change. */
    public static ApiFaultBuilder staleWatches(Duration time) {
        return of("staleWatch", time);
    }

    /** For a time, watches lose their events. Then they break, and their clients list again. */
    public static ApiFaultBuilder droppedWatches(Duration time) {
        return of("droppedWatch", time);
    }

    /** Strikes only one resource, named as for kubectl: {@code deployments}, or {@code sites.example.com}. */
    public ApiFaultBuilder resource(String resource) {
        return set("resource", resource);
    }

    /** Strikes only the reconciler of this name, and no HTTP client. */
    public ApiFaultBuilder controller(String name) {
        return set("controller", name);
    }

    /** Strikes only this share of the requests, chosen by the seed: 0.5 is 50%. */
    public ApiFaultBuilder share(double share) {
        return set("share", percent(share));
    }

    private static ApiFaultBuilder of(String type, Duration time) {
        return new ApiFaultBuilder(Mapping.of("type", type)).set("for", time);
    }
}
