package com.example.blogs;

import static dev.podsim.fabric8.Fabric8Assertions.assertThatResource;
import static dev.podsim.junit.PodsimAssertions.assertThat;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.podsim.Cluster;
import dev.podsim.Steps;
import dev.podsim.api.meta.Kind;
import dev.podsim.api.meta.Unstructured;
import dev.podsim.builder.ApiFaultBuilder;
import dev.podsim.fabric8.KubernetesExtension;
import dev.podsim.fabric8.ServedCluster;
import dev.podsim.scenarios.Manifests;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.javaoperatorsdk.operator.Operator;
import java.time.Duration;
import java.util.function.Predicate;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class BlogReconcilerTest {
    @RegisterExtension
    static final KubernetesExtension PODSIM = KubernetesExtension.of(given ->
            given.apply(Manifests.fromClasspath("blogs.yaml")).app("blog:*", app -> app.startup(ofMinutes(2))));

    static final Kind<Unstructured> BLOG = Unstructured.kind("example.com/v1", "Blog", Kind.Scope.NAMESPACED);

    Operator operator;

    @BeforeEach
    void startOperator(KubernetesClient client) {
        operator = new Operator(settings -> settings.withKubernetesClient(client));
        operator.register(new BlogReconciler());
        operator.start();
    }

    @AfterEach
    void stopOperator() {
        operator.stop();
    }

    static Predicate<Cluster> serves(String image) {
        return cluster -> cluster.get(BLOG, "news").status().text("servedImage").equals(image);
    }

    @Test
    void aNewImageRollsOut(KubernetesClient client, ServedCluster cluster) {
        client.resource(Blog.of("news", "blog:1", 5)).serverSideApply();
        cluster.runUntil(serves("blog:1"), ofMinutes(15));
        Duration began = cluster.now();

        client.resource(Blog.of("news", "blog:2", 5)).serverSideApply();
        cluster.runUntil(serves("blog:2"), ofMinutes(30));

        assertThat(cluster.now().minus(began)).isGreaterThan(ofMinutes(10));
        assertThatResource(client.resources(Blog.class).withName("news").get())
                .hasCondition("Ready", "True", "RolledOut")
                .hasObservedItsGeneration();
        assertThat(cluster.result()).pods().haveNoRestarts();
    }

    @Test
    void itCatchesUpAfterItsWatchIsDropped(KubernetesClient client, ServedCluster cluster) {
        cluster.perform(
                Steps.apiFault(ApiFaultBuilder.droppedWatches(ofMinutes(30)).resource("blogs")));
        client.resource(Blog.of("news", "blog:1", 1)).create();

        cluster.runUntil(serves("blog:1"), ofMinutes(60));

        assertThat(cluster.now()).isGreaterThan(ofMinutes(30));
    }
}
