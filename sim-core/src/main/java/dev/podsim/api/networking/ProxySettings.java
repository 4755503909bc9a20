package dev.podsim.api.networking;

import dev.podsim.document.Field;
import dev.podsim.engine.Durations;
import java.util.List;

/**
 * How the proxy treats its upstreams. Times are in nanoseconds.
 *
 * @param retryOn nginx's names: {@code error}, {@code timeout}, {@code http_500}, {@code http_503}
 * @param tries in all
 * @param retryWithin no try begins later than this after the first
 * @param throughService whether it connects to the Service's cluster IP, and not to pods
 */
public record ProxySettings(
        long connectTimeout,
        long readTimeout,
        List<String> retryOn,
        int tries,
        long retryWithin,
        boolean throughService) {
    /** ingress-nginx's defaults. */
    static final ProxySettings DEFAULT = new ProxySettings(
            5 * Durations.SECOND, Durations.MINUTE, List.of("error", "timeout"), 3, Durations.NEVER, false);

    /** Stands for no limit, under which a pod that refuses at once would be tried for ever. */
    private static final int MOST_TRIES = 100;

    static ProxySettings of(NginxAnnotations annotations) {
        List<String> retryOn = List.of(annotations
                .text("proxy-next-upstream", String.join(" ", DEFAULT.retryOn))
                .split("\\s+", -1));
        int tries = annotations.number("proxy-next-upstream-tries", DEFAULT.tries);
        return new ProxySettings(
                annotations.seconds("proxy-connect-timeout", DEFAULT.connectTimeout),
                annotations.seconds("proxy-read-timeout", DEFAULT.readTimeout),
                retryOn.contains("off") ? List.of() : retryOn,
                tries == 0 ? MOST_TRIES : Math.min(tries, MOST_TRIES),
                annotations.seconds("proxy-next-upstream-timeout", DEFAULT.retryWithin),
                annotations.isOn("service-upstream"));
    }

    /** With the {@code timeouts} of an HTTPRoute's rule. */
    static ProxySettings ofTimeouts(Field timeouts) {
        long request = limit(timeouts.get("request"), DEFAULT.retryWithin);
        long eachTry =
                limit(timeouts.get("backendRequest"), request == Durations.NEVER ? DEFAULT.readTimeout : request);
        if (eachTry > request && eachTry != Durations.NEVER) {
            timeouts.reject("backendRequest timeout cannot be longer than request timeout");
        }
        timeouts.rejectUnknownFields();
        return new ProxySettings(
                DEFAULT.connectTimeout, Math.min(eachTry, request), DEFAULT.retryOn, DEFAULT.tries, request, false);
    }

    private static long limit(Field field, long otherwise) {
        long duration = field.parse(Durations::parse, otherwise);
        return duration == 0 ? Durations.NEVER : duration;
    }
}
