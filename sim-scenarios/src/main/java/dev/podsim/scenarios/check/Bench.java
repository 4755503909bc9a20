package dev.podsim.scenarios.check;

import dev.podsim.Scenario;
import dev.podsim.api.Manifest;
import dev.podsim.api.core.ConfigMap;
import dev.podsim.api.core.Container;
import dev.podsim.api.meta.ObjectKey;
import dev.podsim.builder.AppBuilder;
import dev.podsim.document.Mapping;
import dev.podsim.engine.Durations;
import dev.podsim.scenarios.remedy.CloudFront;
import dev.podsim.scenarios.remedy.KnownServers;
import dev.podsim.scenarios.remedy.Patch;
import dev.podsim.scenarios.remedy.Subject;
import dev.podsim.scenarios.remedy.TargetContainer;
import dev.podsim.spec.LoadBalancerLag;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One workload alone in a cluster, from which any number of {@link Trial}s begin. */
final class Bench {
    /** Drills that do not judge capacity count the same faults at a lower rate. */
    private static final int HIGHEST_RATE = 1000;

    private final Subject subject;
    private final Description description;
    private final Description.@Nullable Client client;
    private final Container container;
    private final Mapping described;
    private final Scenario base;
    private final Runnable counter;

    /** Tells the counter of each run. */
    Bench(Subject subject, Description description, Runnable counter) {
        this.subject = subject;
        this.description = description;
        this.counter = counter;
        client = description.clientOf(subject).orElse(null);
        container = subject.container(client == null ? null : client.entrance());
        described = description.fieldsOf(subject, container);
        base = Scenario.named(subject.workload().name())
                .spec(description.surroundings().with("nodes", SpareNodes.of(subject)))
                .duration(MemoryDrill.WATCHED.multipliedBy(2))
                .apply(manifests())
                .build();
    }

    Bench with(Patch patch) {
        return new Bench(subject.with(patch), description, counter);
    }

    Subject subject() {
        return subject;
    }

    /** The container that serves the traffic, and that drills and patches are about. */
    Container container() {
        return container;
    }

    /** The same, for the catalogue of remedies. */
    TargetContainer target() {
        return new TargetContainer(
                subject,
                container,
                client == null ? null : client.entrance().port().targetPort());
    }

    /** What is described of that container. */
    Mapping described() {
        return described;
    }

    Description.@Nullable Client client() {
        return client;
    }

    /** The AWS load balancer that its traffic comes through. */
    @Nullable
    CloudFront front() {
        return client == null ? null : client.front();
    }

    /** Requests a second; 0 if it has no clients. */
    double rate() {
        return client == null ? 0 : Math.min(HIGHEST_RATE, client.rate());
    }

    /** Whether failed requests are its own fault, which they are not where it may only ever have one pod. */
    boolean judgesRequests() {
        return client != null && !subject.isSingleton();
    }

    /** Whether its Service has nowhere to send once its pods are gone. */
    boolean judgesOutages() {
        return client != null && judgesRequests() && !client.entrance().shared();
    }

    /** Those of the conditions that differ from the usual in something that nobody described. */
    List<Conditions> open(Conditions... wanted) {
        return Stream.of(wanted)
                .filter(conditions -> switch (conditions) {
                    case USUAL -> true;
                    case SLOW_START -> mayStartSlowly();
                    case LONG_REQUESTS -> client != null && !areRequestsDescribed();
                    case KEEP_ALIVE -> client != null && !client.fields().has("connections");
                    case SLOW_ROUTING -> client != null && !description.saysHowFastRoutingIs();
                    case SLOW_CLOUD -> front() != null && !description.saysHowFastTheCloudIs();
                    case ALL_SLOW ->
                        open(Conditions.SLOW_START, Conditions.LONG_REQUESTS, Conditions.SLOW_ROUTING)
                                        .size()
                                > 1;
                })
                .toList();
    }

    boolean mayStartSlowly() {
        return !isStartDescribed() && !KnownServers.listensAtOnce(container);
    }

    boolean isStartDescribed() {
        return described.has("startup") || described.mapping("cpu").has("startup");
    }

    private boolean areRequestsDescribed() {
        return Stream.of("wait", "calls", "threads").anyMatch(described::has)
                || described.mapping("cpu").has("perRequest");
    }

    boolean hasLastingConnections(Conditions conditions) {
        return client != null && (conditions == Conditions.KEEP_ALIVE || client.hasLastingConnections());
    }

    /** A scenario without traffic, for a drill to add to. */
    Scenario.Builder quiet(Conditions conditions) {
        Scenario.Builder builder = base.toBuilder().spec(Mapping.of("apps", apps(conditions)));
        if (conditions.routesSlowly() && !description.saysHowFastRoutingIs()) {
            String delay = Durations.format(Conditions.LONGEST_PROPAGATION);
            builder.spec(Mapping.of("cluster", Mapping.of("endpointPropagation", delay, "minSyncPeriod", "0s")));
        }
        if ((conditions == Conditions.SLOW_CLOUD || conditions == Conditions.ALL_SLOW)
                && !open(Conditions.SLOW_CLOUD).isEmpty()) {
            builder.cluster(cluster -> cluster.loadBalancerLag(LoadBalancerLag.End.slow));
        }
        return builder;
    }

    /** The same with its clients' traffic from t=0. */
    Scenario.Builder busy(Conditions conditions) {
        return busy(conditions, Duration.ZERO, rate());
    }

    /** The same with so many requests a second from a time on, and none before. */
    Scenario.Builder busy(Conditions conditions, Duration from, double rate) {
        return from.isZero()
                ? busy(conditions, List.of(step(from, rate)))
                : busy(conditions, List.of(step(Duration.ZERO, 0), step(from, rate)));
    }

    Scenario.Builder busy(Conditions conditions, List<Mapping> steps) {
        if (client == null) {
            return quiet(conditions);
        }
        Mapping traffic = FrontDrills.aimed(client.fields(), client.entrance(), client.front())
                .with("steps", steps);
        if (conditions == Conditions.KEEP_ALIVE) {
            traffic = traffic.with("connections", Mapping.of("keepAlive", 16 + (long) (rate() / 10)));
        }
        return quiet(conditions).spec(Mapping.of("traffic", List.of(traffic)));
    }

    /** An entry of traffic's {@code steps}. */
    static Mapping step(Duration at, double rate) {
        return Mapping.of(
                "at",
                Durations.format(at.toNanos()),
                "rate",
                BigDecimal.valueOf(rate).toPlainString() + "/s");
    }

    /** An entry of {@code apps} for its container, to change. */
    AppBuilder app() {
        return AppBuilder.ofImage("*").container(container.name());
    }

    Trial start(Scenario.Builder scenario) {
        counter.run();
        return new Trial(this, scenario);
    }

    private List<Mapping> apps(Conditions conditions) {
        // No manifest can save the requests on a lasting connection to a process that just exits.
        Mapping everyContainer = Mapping.of(
                "cpu",
                Mapping.of("perRequest", "0s", "idle", 0),
                "memory",
                Mapping.of("base", "1Mi"),
                "onSigterm",
                hasLastingConnections(conditions) ? "drain" : "exit");
        Mapping serving = Mapping.of(
                "container",
                container.name(),
                "startup",
                isStartDescribed()
                        ? null
                        : Durations.format((mayStartSlowly() ? conditions : Conditions.USUAL).startup()),
                "wait",
                areRequestsDescribed() ? null : Durations.format(conditions.request()),
                "threads",
                areRequestsDescribed() ? null : HIGHEST_RATE);
        List<Mapping> apps = new ArrayList<>(List.of(everyContainer, serving));
        for (Container each : subject.pod().containers()) {
            Mapping fields = description.fieldsOf(subject, each);
            if (!fields.isEmpty()) {
                apps.add(fields.with("container", each.name()));
            }
        }
        return apps;
    }

    /** The autoscaler is left out: the workload has the replicas that it would rest at. */
    private List<Mapping> manifests() {
        List<Mapping> manifests = new ArrayList<>();
        for (Manifest companion : subject.companions()) {
            boolean needless = companion.object() instanceof ConfigMap && !described.has("memory");
            boolean entrance =
                    client != null && companion.equals(client.entrance().service());
            if (!needless
                    && !entrance
                    && !companion.equals(subject.templateHolder())
                    && subject.scaler().filter(companion::equals).isEmpty()) {
                manifests.add(companion.document());
            }
        }
        manifests.add(DrilledRollout.of(subject).edit("spec", this::isolated));
        Set<ObjectKey> called = description.servicesCalledBy(subject);
        if (client != null) {
            manifests.add(client.entrance().service().document());
            CloudFront front = client.front();
            manifests.addAll(front == null ? List.of() : FrontDrills.manifests(client.entrance(), front));
            called.remove(client.entrance().service().object().key());
        }
        called.forEach(key -> manifests.add(Mapping.of(
                "apiVersion",
                "v1",
                "kind",
                "Service",
                "metadata",
                Mapping.of("name", key.name(), "namespace", key.namespace()),
                "spec",
                Mapping.of("type", "ExternalName", "externalName", "elsewhere.invalid"))));
        return manifests;
    }

    /** The pods that it wants to be near are not there. */
    private Mapping isolated(Mapping spec) {
        Map<String, String> labels = subject.workload().template().labels();
        boolean needsOthers = subject.pod().placement().podAffinity().required().stream()
                .anyMatch(term -> !term.pods().resolve(labels).matches(labels));
        Mapping alone = needsOthers
                ? spec.edit(
                        "template",
                        template -> template.edit(
                                "spec", pod -> pod.edit("affinity", affinity -> affinity.without("podAffinity"))))
                : spec;
        return subject.scaler().isPresent() ? alone.with("replicas", subject.replicas()) : alone;
    }
}
