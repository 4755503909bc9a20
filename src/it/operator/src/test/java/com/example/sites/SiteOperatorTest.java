package com.example.sites;

import static com.example.sites.SiteOperator.SITE;
import static dev.podsim.builder.ApiFaultBuilder.errors;
import static dev.podsim.builder.ApiFaultBuilder.staleWatches;
import static dev.podsim.builder.TrafficBuilder.toService;
import static dev.podsim.junit.PodsimAssertions.assertThat;
import static dev.podsim.junit.PodsimAssertions.assertThatResource;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.podsim.Result;
import dev.podsim.Scenario;
import dev.podsim.Simulation;
import dev.podsim.Steps;
import dev.podsim.api.apps.Deployment;
import dev.podsim.document.Mapping;
import dev.podsim.junit.SimulationTest;
import dev.podsim.scenarios.Manifests;
import dev.podsim.spec.Action;
import java.util.List;

class SiteOperatorTest {
    private static Scenario.Builder blog(Scenario.Builder given) {
        return given.controller("site-operator", SiteOperator::new)
                .apply(Manifests.fromClasspath("blog.yaml"))
                .app("sites/server:*", app -> app.startup(ofSeconds(4)))
                .duration(ofMinutes(2));
    }

    private static Action change(String field, String value) {
        Mapping site = Manifests.fromClasspath("blog.yaml").get(0);
        return Steps.apply(List.of(site.edit("spec", spec -> spec.with(field, value))));
    }

    @SimulationTest
    void anUpgradeLosesNoRequests(Scenario.Builder given) {
        Simulation sim = blog(given)
                .traffic(toService("blog").perSecond(50))
                .at(ofSeconds(10), change("version", "2"))
                .start();
        var before = sim.cluster().pods("app=blog");

        assertThat(sim.finish()).hasNoFailedRequests().deployment("blog").neverHadFewerReadyThan(2);
        assertThat(sim.cluster().pods("app=blog"))
                .hasSize(2)
                .noneMatch(pod -> pod.name().equals(before.get(0).name()));
    }

    @SimulationTest(seeds = 3)
    void aLargeSiteGetsMorePods(Scenario.Builder given) {
        Result result = blog(given).at(ofSeconds(10), change("size", "large")).run();

        assertThat(result).deployment("blog").endsWithReady(6);
    }

    @SimulationTest(seeds = 3)
    void scalingByHandIsUndone(Scenario.Builder given) {
        Result result =
                blog(given).at(ofSeconds(10), Steps.scale("deployment/blog", 5)).run();

        assertThat(result).deployment("blog").endsWithReplicas(2).endsWithReady(2);
    }

    @SimulationTest(seeds = 3)
    void aSiteReportsItsReadyPods(Scenario.Builder given) {
        Simulation sim = given.controller("site-operator", SiteOperator::new)
                .apply(Manifests.fromClasspath("blog.yaml"))
                .start();

        assertThat(sim.cluster().get(SITE, "blog").status().text("ready")).isEqualTo("2");
    }

    @SimulationTest
    void itRecoversFromFaults(Scenario.Builder given) {
        Simulation sim = blog(given)
                .at(ofSeconds(10), Steps.apiFault(errors(503, ofSeconds(20)).share(0.5)))
                .at(ofSeconds(11), change("size", "large"))
                .at(ofSeconds(12), Steps.apiFault(staleWatches(ofSeconds(10)).resource("sites")))
                .at(ofSeconds(40), Steps.restartController("site-operator", ofSeconds(5)))
                .start();

        assertThat(sim.finish()).controller("site-operator").endsWithoutErrors().hasNoHotLoops();
        assertThatResource(sim.cluster().get(Deployment.KIND, "blog")).hasCondition("Available", "True");
        assertThat(sim.cluster().get(SITE, "blog").status().text("ready")).isEqualTo("6");
    }

    @SimulationTest(seeds = 3)
    void aDeletedSiteLeavesNoPods(Scenario.Builder given) {
        Simulation sim =
                blog(given).at(ofSeconds(10), Steps.delete("site/blog")).start();
        assertThat(sim.cluster().pods("app=blog")).hasSize(2);

        sim.runUntil(cluster -> cluster.pods("app=blog").isEmpty(), ofMinutes(1));
    }
}
