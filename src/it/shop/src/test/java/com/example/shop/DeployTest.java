package com.example.shop;

import static dev.podsim.Steps.rolloutRestart;
import static dev.podsim.builder.TrafficBuilder.toService;
import static dev.podsim.junit.PodsimAssertions.assertThat;
import static dev.podsim.spec.App.OnSigterm.DRAIN;
import static java.time.Duration.ofSeconds;

import dev.podsim.Result;
import dev.podsim.Scenario;
import dev.podsim.junit.SimulationTest;
import dev.podsim.scenarios.Manifests;

class DeployTest {
    @SimulationTest(seeds = 50)
    void deployLosesNoRequests(Scenario.Builder given) {
        Result result = given.apply(Manifests.read("k8s/"))
                .app("shop/web:*", app -> app.startup(ofSeconds(8)).onSigterm(DRAIN))
                .traffic(toService("web").perSecond(200))
                .at(ofSeconds(30), rolloutRestart("deployment/web"))
                .run();

        assertThat(result).hasNoFailedRequests().deployment("web").neverHadFewerReadyThan(3);
    }
}
