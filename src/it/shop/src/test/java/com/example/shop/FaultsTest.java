package com.example.shop;

import static dev.podsim.junit.PodsimAssertions.assertThat;

import dev.podsim.Scenario;
import dev.podsim.Timeline;
import dev.podsim.junit.Faults;
import dev.podsim.scenarios.ScenarioFiles;
import java.nio.file.Path;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class FaultsTest {
    final Scenario scenario = ScenarioFiles.load(Path.of("scenarios/shop.yaml"));

    @Property(tries = 100, seed = "1")
    void survivesAnyTwoFaults(@ForAll @Faults(max = 2) Timeline faults) {
        assertThat(scenario.withTimeline(faults).run()).hasErrorRateBelow(0.01);
    }
}
