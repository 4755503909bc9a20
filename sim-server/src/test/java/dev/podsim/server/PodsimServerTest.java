package dev.podsim.server;

import static dev.podsim.server.Served.CONFIG_MAPS;
import static dev.podsim.server.Served.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.podsim.Scenario;
import dev.podsim.Simulation;
import dev.podsim.Steps;
import dev.podsim.document.BadInputException;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class PodsimServerTest {
    @Test
    void anEmptyClusterHasThreeNodesAndTheUsualNamespaces() {
        try (Served served = Served.empty()) {
            assertThat(served.server.url().getHost()).isEqualTo("127.0.0.1");
            assertThat(json(served.get("/api/v1/nodes")).sequence("items").mappings())
                    .hasSize(3)
                    .allSatisfy(node -> {
                        assertThat(node.mapping("status", "capacity").text("cpu"))
                                .isEqualTo("8");
                        assertThat(node.mapping("status", "nodeInfo").text("kubeletVersion"))
                                .isEqualTo(json(served.get("/version")).text("gitVersion"));
                    });
            assertThat(json(served.get("/api/v1/namespaces")).sequence("items").mappings())
                    .extracting(each -> each.mapping("metadata").text("name"))
                    .containsExactly("default", "kube-node-lease", "kube-public", "kube-system");
        }
    }

    @Test
    void aScenarioKeepsTheDateAndTheDurationThatItSets() {
        Instant today = Instant.parse("2027-03-04T05:06:07Z");
        Instant own = Instant.parse("2031-01-01T00:00:00Z");
        Scenario open = ServedScenario.of(Served.WEB, today.plusMillis(800));
        Scenario fixed = ServedScenario.of(
                Served.WEB.toBuilder()
                        .startTime(own)
                        .duration(Duration.ofMinutes(2))
                        .build(),
                today);

        assertThat(open.spec().startTime()).isEqualTo(today);
        assertThat(open.duration()).isEqualTo(Duration.ofDays(30));
        assertThat(fixed.spec().startTime()).isEqualTo(own);
        assertThat(fixed.duration()).isEqualTo(Duration.ofMinutes(2));
        assertThat(ServedScenario.of(Served.WEB.with("spec.traffic[0].rate", "100000/s"), today)
                        .duration())
                .isEqualTo(Duration.ofSeconds(20_000));
    }

    @Test
    void atItsEndItAnswersOnlyReads() {
        Scenario scenario = Served.WEB.with("spec.duration", "2m");
        try (Served served = new Served(scenario, Pace.speed(10_000))) {
            served.server.ended().join();

            assertThat(served.server.onSimulation(Simulation::now)).isEqualTo(Duration.ofMinutes(2));
            assertThat(served.get(CONFIG_MAPS).statusCode()).isEqualTo(200);
            assertThat(served.send("POST", CONFIG_MAPS, "{'metadata':{'name':'a'}}")
                            .statusCode())
                    .isEqualTo(503);
        }
    }

    @Test
    void aPaceMayGoFromEventToEvent() {
        try (Served served = new Served(Served.WEB.with("spec.duration", "1m"), Pace.Moment::nextEvent)) {
            served.server.ended().join();

            assertThat(served.server.onSimulation(Simulation::now)).isEqualTo(Duration.ofMinutes(1));
        }
    }

    @Test
    void aRefusedStepEndsTheRun() {
        Scenario scenario = Served.WEB.toBuilder()
                .at(Duration.ofSeconds(5), Steps.scale("deployment/none", 3))
                .build();
        try (Served served = new Served(scenario, Pace.speed(10_000))) {
            assertThatThrownBy(served.server.ended()::join).hasCauseInstanceOf(BadInputException.class);
        }
    }

    @Test
    void aPortThatIsTakenIsBadInputAndEachServerHasItsOwnToken() {
        try (Served first = Served.empty();
                Served second = Served.empty()) {
            PodsimServer.Options taken =
                    PodsimServer.Options.DEFAULT.withPort(first.server.url().getPort());

            assertThat(first.server.token()).hasSize(64).isNotEqualTo(second.server.token());
            assertThatThrownBy(() -> PodsimServer.start(Served.WEB, taken))
                    .isInstanceOf(BadInputException.class)
                    .hasMessageContaining("Choose another port");
        }
    }
}
