package com.example.sites;

import static dev.podsim.junit.PodsimAssertions.assertThat;
import static dev.podsim.scenarios.KubectlLines.kubectl;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.podsim.Result;
import dev.podsim.Scenario;
import dev.podsim.Simulation;
import dev.podsim.Steps;
import dev.podsim.api.Manifest;
import dev.podsim.api.core.Pod;
import dev.podsim.result.WatchEvent;
import dev.podsim.scenarios.Manifests;
import dev.podsim.scheduler.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ExtensionsTest {
    private final Scenario.Builder given =
            Scenario.named("web").duration(ofMinutes(5)).apply(Manifests.fromClasspath("web.yaml"));

    @Test
    void driftIsPutBack() {
        List<Manifest> git = given.build().manifests();
        Result result = given.controller("gitops", context -> new GitOps(context, git))
                .at(ofSeconds(30), Steps.scale("deployment/web", 9))
                .run();

        assertThat(result).tellsInOrder("--replicas=9", "gitops: Deployment/web had drifted");
        assertThat(result).deployment("web").endsWithReplicas(3);
    }

    @Test
    void aFilterKeepsPodsApart() {
        Verdict taken = Verdict.Refused.byPods("node(s) had a pod already");
        given.schedulerFilter(
                "alone", () -> (pod, cluster) -> node -> node.pods().isEmpty() ? Verdict.FITS : taken);
        Simulation sim = given.start();

        sim.cluster().perform(Steps.scale("deployment/web", 4));

        assertThatThrownBy(() -> sim.runUntil(now -> now.deployment("web").isAvailable(), ofMinutes(1)))
                .hasMessageContaining("3 node(s) had a pod already");
    }

    @Test
    void aScorePacksThem() {
        given.schedulerScore("pack", 20, () -> (pod, cluster, nodes) -> {
            for (int i = 0; i < nodes.size(); i++) {
                nodes.award(i, nodes.node(i).pods().isEmpty() ? 0 : 100);
            }
        });

        List<Pod> pods = given.start().cluster().pods("app=web");

        assertThat(pods).extracting(Pod::nodeName).containsOnly(pods.get(0).nodeName());
    }

    @Test
    void aPolicyScalesAheadOfTheRush() {
        given.autoscalingPolicy("rush", () -> now -> now.time().toMinutes() >= 2 ? 50 : now.proposed());

        Result result = given.at(ofSeconds(1), kubectl("autoscale deployment/web --min=2 --max=6"))
                .run();

        assertThat(result).deployment("web").endsWithReplicas(6);
    }

    @Test
    void aListenerSeesEveryChange() {
        List<WatchEvent> changes = new ArrayList<>();
        given.onStart(sim -> sim.watch(changes::add));

        given.at(ofSeconds(30), Steps.scale("deployment/web", 1)).run();

        assertThat(changes)
                .filteredOn(it -> it.type() == WatchEvent.Type.DELETED)
                .hasSize(2);
    }

    @Test
    void theLogHasTheSimulatedTime() throws IOException {
        given.name("logged").at(ofSeconds(30), Steps.scale("deployment/web", 4)).run();

        assertThat(Files.readString(Path.of("target/podsim.log")))
                .contains("dev.podsim.story - logged seed 1 at 30s: kubectl scale deployment/web --replicas=4")
                .containsPattern("dev.podsim.events - logged seed 1 at 30.0\\d+s: Normal ScalingReplicaSet");
    }
}
