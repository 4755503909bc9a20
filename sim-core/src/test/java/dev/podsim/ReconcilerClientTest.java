package dev.podsim;

import static dev.podsim.OperatorTest.WEBSITE;
import static dev.podsim.OperatorTest.site;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.podsim.api.Manifest;
import dev.podsim.api.apps.Deployment;
import dev.podsim.api.core.ConfigMap;
import dev.podsim.api.meta.Kind;
import dev.podsim.api.meta.ObjectKey;
import dev.podsim.api.meta.ObjectMeta;
import dev.podsim.api.meta.OwnerReference;
import dev.podsim.api.meta.Unstructured;
import dev.podsim.apiserver.ApiException;
import dev.podsim.builder.ContainerBuilder;
import dev.podsim.builder.DeploymentBuilder;
import dev.podsim.builder.NodesBuilder;
import dev.podsim.controller.Client;
import dev.podsim.controller.ControllerContext;
import dev.podsim.controller.Next;
import dev.podsim.document.Mapping;
import dev.podsim.result.ControllerSummary;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A user's controller meets the rules of the API server. */
class ReconcilerClientTest {
    private final List<ControllerContext> contexts = new ArrayList<>();
    private final Scenario.Builder given = Scenario.named("client")
            .duration(ofMinutes(5))
            .apply(List.of(site("blog:1")))
            .controller("by-hand", context -> {
                contexts.add(context);
                return key -> Next.DONE;
            });

    private Client client() {
        return contexts.get(0).client();
    }

    private static Mapping config(String name) {
        return Mapping.of("apiVersion", "v1", "kind", "ConfigMap", "metadata", Mapping.of("name", name));
    }

    private static void assertRefused(int code, String message, Runnable write) {
        assertThatThrownBy(write::run)
                .hasMessageContaining(message)
                .isInstanceOfSatisfying(
                        ApiException.class,
                        refusal -> assertThat(refusal.code()).isEqualTo(code));
    }

    @Test
    void aStaleWriteGetsAConflict() {
        Cluster cluster = given.start().cluster();
        Unstructured stale = cluster.get(WEBSITE, "blog");
        cluster.apply(List.of(site("blog:2")));

        assertRefused(409, "has been modified", () -> client().update(stale));
        assertRefused(409, "has been modified", () -> client().updateStatus(stale.withStatus(Mapping.of("ready", 1))));
        assertThat(cluster.get(WEBSITE, "blog").spec().text("image")).isEqualTo("blog:2");
    }

    @Test
    void aStatusAndTheRestAreWrittenApart() {
        Unstructured read = given.start().cluster().get(WEBSITE, "blog");
        Unstructured held = client().update(
                        read.withMetadata(read.metadata().withFinalizers(List.of("example.com/hold")))
                                .withStatus(Mapping.of("ready", 9)));
        assertThat(held.status()).isEqualTo(Mapping.EMPTY);

        Unstructured stored = client().updateStatus(new Unstructured(
                WEBSITE,
                held.metadata().withFinalizers(List.of()),
                Mapping.of("spec", Mapping.of("image", "other")),
                Mapping.of("ready", 1)));

        assertThat(stored.status()).isEqualTo(Mapping.of("ready", 1));
        assertThat(stored.spec()).isEqualTo(read.spec());
        assertThat(stored.metadata().finalizers()).containsExactly("example.com/hold");
        assertThat(stored.metadata().generation()).isEqualTo(1);
    }

    @Test
    void soAreThoseOfABuiltInKind() {
        Deployment web = given.apply(
                        DeploymentBuilder.named("web").replicas(2).container(ContainerBuilder.of("app", "web:1")))
                .start()
                .cluster()
                .get(Deployment.KIND, "web");

        assertThat(client().updateStatus(web.withReplicas(7)).desiredReplicas()).isEqualTo(2);
        assertThat(client().update(web.withReplicas(7)).desiredReplicas()).isEqualTo(7);
    }

    @Test
    void whatIsCreatedIsValidated() {
        given.start();

        assertRefused(
                422,
                "metadata.name",
                () -> client().create(new Unstructured(
                        WEBSITE, ObjectMeta.named(ObjectKey.parse("Bad_Name")), Mapping.EMPTY)));
        assertRefused(422, "metadata.name", () -> client().apply(config("Bad_Name")));
        assertRefused(
                409,
                "already exists",
                () -> client().create(Manifest.of(site("blog:2")).object()));
    }

    @Test
    void aDefinitionsSchemaAndScopeHold() {
        Mapping size = Mapping.of("type", "integer", "minimum", 1, "default", 3);
        Mapping spec = Mapping.of("type", "object", "properties", Mapping.of("size", size));
        Mapping version = Mapping.of("name", "v1", "served", true, "storage", true)
                .with(
                        "schema",
                        Mapping.of(
                                "openAPIV3Schema",
                                Mapping.of("type", "object", "properties", Mapping.of("spec", spec))));
        Mapping definition = Mapping.of("apiVersion", "apiextensions.k8s.io/v1", "kind", "CustomResourceDefinition")
                .with("metadata", Mapping.of("name", "zones.example.com"))
                .with(
                        "spec",
                        Mapping.of("group", "example.com", "scope", "Cluster", "versions", List.of(version))
                                .with("names", Mapping.of("kind", "Zone", "plural", "zones")));
        Cluster cluster = given.apply(List.of(definition)).start().cluster();
        Mapping zone = site("").with("kind", "Zone");

        assertRefused(422, "spec.size", () -> client().apply(zone.with("spec", Mapping.of("size", 0))));
        Unstructured stored = (Unstructured)
                client().create(Manifest.of(zone.with("spec", Mapping.EMPTY)).object());

        assertThat(stored.spec()).isEqualTo(Mapping.of("size", 3));
        assertThat(cluster.list(stored.kind()))
                .extracting(Unstructured::namespace)
                .containsExactly("");
        assertRefused(
                404, "no status subresource", () -> client().updateStatus(stored.withStatus(Mapping.of("ready", 1))));
    }

    @Test
    void aClusterScopedKindHasNoNamespace() {
        Kind<Unstructured> zone = Unstructured.kind("example.com/v1", "Zone", Kind.Scope.CLUSTER);
        Cluster cluster = given.apply(List.of(site("x").with("kind", "Zone")))
                .controller("zones", context -> {
                    context.watch(zone);
                    return key -> Next.DONE;
                })
                .start()
                .cluster();

        assertThat(cluster.get(zone, "blog").namespace()).isEmpty();
    }

    @Test
    void applyOwnedAdoptsAnOrphanButStealsNothing() {
        Cluster cluster = given.apply(List.of(config("shared"), site("x").with("metadata", Mapping.of("name", "shop"))))
                .start()
                .cluster();
        Unstructured blog = cluster.get(WEBSITE, "blog");

        assertThat(client().applyOwned(blog, config("shared"))).isTrue();
        assertThat(client().applyOwned(blog, config("shared"))).isFalse();
        assertRefused(
                409,
                "already owned by another controller, Website/blog",
                () -> client().applyOwned(cluster.get(WEBSITE, "shop"), config("shared")));
        assertRefused(
                400,
                "cluster-scoped",
                () -> client().applyOwned(blog, config("mine").with("kind", "Namespace")));
        assertThat(cluster.get(ConfigMap.KIND, "shared").metadata().ownerReferences())
                .containsExactly(OwnerReference.controlledBy(blog));
    }

    @Test
    void theCalendarAnswersBeforeTheStart() {
        List<String> dates = new ArrayList<>();
        given.startTime(Instant.parse("2030-01-07T00:00:00Z"))
                .controller("dater", context -> {
                    context.watch(WEBSITE);
                    return key -> {
                        dates.add(context.calendar().hasBegun() + " "
                                + context.calendar().timestamp(context.now()));
                        return Next.DONE;
                    };
                })
                .start();

        assertThat(dates).containsExactly("false 2030-01-07T00:00:00Z");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void anInvalidObjectIsRetriedAndReported(boolean decodedFirst) {
        Simulation sim = given.controller("sloppy", context -> {
                    context.watch(WEBSITE);
                    return key -> {
                        context.client()
                                .apply(
                                        decodedFirst
                                                ? Manifest.of(config("Bad_Name"))
                                                        .document()
                                                : config("Bad_Name"));
                        return Next.DONE;
                    };
                })
                .start();

        assertThatThrownBy(() -> sim.runUntil(cluster -> false, ofSeconds(10)))
                .hasMessageContainingAll("controller sloppy fails on Website/blog", "times in a row", "Bad_Name");
        Result result = sim.finish();
        assertThat(result.controllers().get("sloppy").failing())
                .singleElement()
                .asString()
                .contains("Bad_Name");
        assertThat(result.story()).anyMatch(line -> line.text().startsWith("controller sloppy failed on Website/blog"));
    }

    /** It writes a count to its status, and so never comes to rest if it watches that. */
    private Simulation counting(boolean watches) {
        return given.controller("counter", context -> {
                    if (watches) {
                        context.watch(WEBSITE);
                    }
                    context.calendar().whenBegun(() -> context.enqueue(ObjectKey.parse("blog")));
                    return key -> {
                        Unstructured site = context.store(WEBSITE).get(key);
                        context.client().updateStatus(site.withStatus(Mapping.of("seen", context.now())));
                        return context.againIn(ofSeconds(1));
                    };
                })
                .start();
    }

    @Test
    void aHotLoopIsReported() {
        Simulation sim = counting(true);

        assertThatThrownBy(() -> sim.runUntil(cluster -> false, ofSeconds(10)))
                .hasMessageContaining(
                        "controller counter is in a hot loop on Website/blog: each pass writes the status of Website/blog");
        assertThat(sim.finish().controllers().get("counter").hotLoops()).hasSize(1);
    }

    @Test
    void aHeartbeatIsNoHotLoop() {
        ControllerSummary counter = counting(false).finish().controllers().get("counter");

        assertThat(counter.writes()).isEqualTo(300);
        assertThat(counter.hotLoops()).isEmpty();
    }

    @Test
    void norIsFollowingALargeRollout() {
        Result result = given.nodes(NodesBuilder.of("worker", 20))
                .controller("website-operator", OperatorTest::websites)
                .at(
                        ofSeconds(1),
                        Steps.apply(IntStream.range(0, 200)
                                .mapToObj(i -> site("blog:1").with("metadata", Mapping.of("name", "site-" + i)))
                                .toList()))
                .run();

        assertThat(result.controllers().get("website-operator").writes()).isGreaterThan(400);
        assertThat(result.controllers().get("website-operator").hotLoops()).isEmpty();
    }

    @Test
    void aFightOverAnObjectIsOne() {
        for (String name : List.of("red", "blue")) {
            given.controller(name, context -> {
                context.watch(WEBSITE);
                return key -> {
                    context.client().apply(site(name));
                    return Next.DONE;
                };
            });
        }

        assertThat(given.run().controllers().get("red").hotLoops()).hasSize(1);
    }
}
