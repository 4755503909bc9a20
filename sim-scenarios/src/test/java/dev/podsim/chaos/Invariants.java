package dev.podsim.chaos;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podsim.api.meta.Quantity;
import dev.podsim.document.Mapping;
import dev.podsim.result.WatchEvent;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Watches a run from outside, with its own record of the pods, and fails at the first moment that is wrong. */
final class Invariants implements Consumer<WatchEvent> {
    /** Controllers act on what they last heard, so what has only just changed may be missed. */
    private static final Duration NEWS = Duration.ofSeconds(2);

    private final Map<String, Mapping> pods = new LinkedHashMap<>();
    private final Map<String, Mapping> slices = new LinkedHashMap<>();
    /** When each pod, by UID, last stopped being healthy. */
    private final Map<String, Duration> unhealthySince = new HashMap<>();
    /** When each app last lost a healthy pod other than by an eviction. */
    private final Map<String, Duration> lastMishap = new HashMap<>();

    @Override
    public void accept(WatchEvent event) {
        if (!event.time().isZero()) { // by then the watch has listed every object
            checkEndpoints(event.time());
        }
        Mapping object = event.object();
        String name = object.mapping("metadata").text("name");
        boolean deleted = event.type() == WatchEvent.Type.DELETED;
        if (object.text("kind").equals("EndpointSlice")) {
            slices.put(name, deleted ? Mapping.EMPTY : object);
        } else if (object.text("kind").equals("Pod")) {
            Mapping before = deleted ? pods.remove(name) : pods.put(name, object);
            checkOnePodPerName(event, before);
            if (before != null && isHealthy(before) && (deleted || !isHealthy(object))) {
                unhealthySince.put(object.mapping("metadata").text("uid"), event.time());
                checkBudget(object, event.time());
            }
            checkRequests(object.mapping("spec").text("nodeName"));
        }
    }

    /** Once everything has healed. */
    void checkConverged() {
        assertThat(pods.values()).allMatch(Invariants::isHealthy);
        checkEndpoints(Duration.ofDays(1));
        assertThat(slices.values().stream()
                        .mapToLong(slice -> slice.sequence("endpoints").items().size())
                        .sum())
                .isEqualTo(healthy("web") + healthy("db"));
    }

    /** A name is free again only when the last pod that had it has stopped, or never ran. */
    private static void checkOnePodPerName(WatchEvent event, Mapping before) {
        Mapping pod = event.object();
        if (event.type() == WatchEvent.Type.ADDED) {
            assertThat(before)
                    .as("an earlier pod of the name at %s", event.time())
                    .isNull();
        } else if (event.type() == WatchEvent.Type.DELETED
                && pod.mapping("spec").has("nodeName")) {
            assertThat(pod.mapping("status").text("phase"))
                    .as("removed at %s: %s", event.time(), pod)
                    .isIn("Succeeded", "Failed");
        }
    }

    private void checkBudget(Mapping pod, Duration now) {
        String app = appOf(pod);
        boolean evicted = pod.mapping("metadata").has("deletionTimestamp")
                && condition(pod, "DisruptionTarget").text("reason").equals("EvictionByEvictionAPI");
        if (!evicted) {
            lastMishap.put(app, now);
        } else if (!isNews(lastMishap.get(app), now)) {
            assertThat(healthy(app))
                    .as("healthy pods of %s after an eviction at %s", app, now)
                    .isPositive();
        }
    }

    private void checkEndpoints(Duration now) {
        for (Mapping slice : slices.values()) {
            for (Mapping endpoint : slice.sequence("endpoints").mappings()) {
                Mapping target = endpoint.mapping("targetRef");
                Mapping pod = pods.getOrDefault(target.text("name"), Mapping.EMPTY);
                boolean live =
                        isHealthy(pod) && pod.mapping("metadata").text("uid").equals(target.text("uid"));
                if (endpoint.mapping("conditions").text("ready").equals("true") && !live) {
                    assertThat(isNews(unhealthySince.get(target.text("uid")), now))
                            .as("%s is a ready endpoint at %s", target, now)
                            .isTrue();
                }
            }
        }
    }

    private void checkRequests(String node) {
        long millis = pods.values().stream()
                .filter(pod ->
                        !node.isEmpty() && pod.mapping("spec").text("nodeName").equals(node))
                .filter(pod -> List.of("Pending", "Running")
                        .contains(pod.mapping("status").text("phase")))
                .flatMap(pod -> pod.mapping("spec").sequence("containers").mappings().stream())
                .mapToLong(container -> Quantity.parse(
                                container.mapping("resources", "requests").text("cpu"))
                        .millis())
                .sum();
        assertThat(millis).as("requests on %s", node).isLessThanOrEqualTo(4000);
    }

    private long healthy(String app) {
        return pods.values().stream()
                .filter(pod -> appOf(pod).equals(app) && isHealthy(pod))
                .count();
    }

    private static boolean isNews(Duration happened, Duration now) {
        return happened != null && now.minus(happened).compareTo(NEWS) < 0;
    }

    private static boolean isHealthy(Mapping pod) {
        return condition(pod, "Ready").text("status").equals("True")
                && !pod.mapping("metadata").has("deletionTimestamp");
    }

    private static String appOf(Mapping pod) {
        return pod.mapping("metadata", "labels").text("app");
    }

    private static Mapping condition(Mapping pod, String type) {
        return pod.mapping("status").sequence("conditions").mappings().stream()
                .filter(condition -> condition.text("type").equals(type))
                .findFirst()
                .orElse(Mapping.EMPTY);
    }
}
