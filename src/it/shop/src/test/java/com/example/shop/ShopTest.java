package com.example.shop;

import static dev.podsim.Steps.crash;
import static dev.podsim.junit.PodsimAssertions.assertThat;
import static dev.podsim.scenarios.KubectlLines.command;
import static dev.podsim.scenarios.KubectlLines.kubectl;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.podsim.Result;
import dev.podsim.Scenario;
import dev.podsim.Simulation;
import dev.podsim.junit.ClusterEvents;
import dev.podsim.junit.ScenarioTests;
import dev.podsim.scenarios.ScenarioFiles;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class ShopTest {
    final Scenario scenario = ScenarioFiles.load(Path.of("scenarios/shop.yaml"));

    @TestFactory
    Stream<DynamicTest> scenarios() {
        return ScenarioTests.in("scenarios/", 5);
    }

    @Test
    void clientsHideACrash() {
        Result result = scenario.toBuilder().at(ofSeconds(30), crash("app=web")).run();

        assertThat(result).traffic("web").hasP99Below(ofMillis(100));
        assertThat(result).during(ofSeconds(30), ofMinutes(1)).hasErrorRateBelow(0.01);
        assertThat(result).deployment("web").hasAtMostRestarts(1).endsWithReady(4);
    }

    @Test
    void nothingWarnsOnAnOrdinaryDay() {
        Simulation sim = scenario.start();
        ClusterEvents events = ClusterEvents.of(sim);
        sim.runFor(ofMinutes(5));

        assertThat(events).includeNoWarnings();
    }

    @Test
    void kubectlIsAtHand() {
        Simulation sim = scenario.start();
        sim.cluster().perform(kubectl("set resources deployment/web --requests=cpu=64"));
        sim.runFor(ofSeconds(10));

        assertThat(sim.kubectl(command("get pods"))).anyMatch(line -> line.contains("Pending"));
    }

    @Test
    void deletedPodIsReplaced() {
        Simulation sim = scenario.start();
        sim.cluster().delete(sim.cluster().pods("app=web").get(0));
        sim.runUntil(cluster -> cluster.deployment("web").isAvailable(), ofMinutes(1));

        assertThat(sim.now()).isBetween(ofSeconds(8), ofSeconds(20));
    }
}
