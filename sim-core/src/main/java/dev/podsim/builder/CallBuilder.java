package dev.podsim.builder;

import dev.podsim.document.Mapping;
import java.time.Duration;
import java.util.Map;

/** One entry of an app's {@code calls}. */
public final class CallBuilder extends ClientBuilder<CallBuilder> {
    private CallBuilder(Mapping document) {
        super(document, CallBuilder::new);
    }

    /** A call to a Service. */
    public static CallBuilder service(String service) {
        return new CallBuilder(Mapping.of("service", service));
    }

    /** A query to one of the scenario's databases. */
    public static CallBuilder database(String database) {
        return new CallBuilder(Mapping.of("database", database));
    }

    /** Each process keeps so many connections to the database. */
    public CallBuilder pool(int size) {
        return set("pool", size);
    }

    /** Each process keeps between so many connections, and a query waits this long for one. */
    public CallBuilder pool(int min, int max, Duration acquireTimeout) {
        return set("pool", Map.of("min", min, "max", max, "acquireTimeout", acquireTimeout));
    }

    /** It is made so many times, in turn. */
    public CallBuilder times(int times) {
        return set("times", times);
    }

    /** The share of requests that make it, from 0 to 1. */
    public CallBuilder chance(double chance) {
        return set("chance", percent(chance));
    }

    /** Its failure does not fail the request. */
    public CallBuilder optional() {
        return set("optional", true);
    }

    /** If it fails, a stand-in takes the place of its answer, and the result counts the request under fallbacks. */
    public CallBuilder fallback() {
        return set("fallback", true);
    }

    /** The name that a new connection looks up, as the client writes it. */
    public CallBuilder host(String name) {
        return set("host", name);
    }

    /** It has the settings of the instances of Resilience4j with this name in its app's {@code config}. */
    public CallBuilder circuitBreaker(String instance) {
        return set("circuitBreaker.name", instance);
    }

    /** Gives it the bulkhead that has this instance name in the app's {@code config}. */
    public CallBuilder bulkhead(String instance) {
        return set("bulkhead.name", instance);
    }
}
