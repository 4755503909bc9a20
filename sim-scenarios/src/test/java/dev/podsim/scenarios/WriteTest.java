package dev.podsim.scenarios;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.podsim.Scenario;
import dev.podsim.Steps;
import dev.podsim.Timeline;
import dev.podsim.api.meta.Quantity;
import dev.podsim.builder.AppBuilder;
import dev.podsim.builder.ContainerBuilder;
import dev.podsim.builder.DatabaseBuilder;
import dev.podsim.builder.DeploymentBuilder;
import dev.podsim.builder.NodesBuilder;
import dev.podsim.controller.Next;
import dev.podsim.document.Mapping;
import dev.podsim.spec.Step;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class WriteTest {
    private static final List<Step> STEPS = List.of(
            Step.at(ofSeconds(5), Steps.setImage("deployment/web", "app", "shop/web:2"))
                    .within(ofSeconds(90)),
            Step.afterPrevious(Steps.crash("app in (web, api)")).allowedToFail().withNote("a bug: #1"),
            Step.at(Duration.ofMillis(1500), Steps.nodeDown("worker-1")),
            Step.at(
                    ofSeconds(9),
                    Steps.patch(
                            "deployment/web",
                            Mapping.of("metadata", Mapping.of("annotations", Mapping.of("a", "it's \"x -f y\": #1"))))),
            Step.at(
                    ofSeconds(9),
                    Steps.changeApp(
                            AppBuilder.ofImage("shop/*").preset("spring-boot").errors(0.5))),
            Step.at(
                    ofSeconds(9),
                    Steps.changeDatabase(DatabaseBuilder.named("no")
                            .cores(0.5)
                            .contention(0.02)
                            .query(ofSeconds(1))
                            .down(false))));

    private final Scenario bare = Scenario.named("1e3")
            .nodes(NodesBuilder.of("worker", 2)
                    .cpu(Quantity.cores(1.5))
                    .memory(Quantity.gibibytes(4))
                    .label("on", "010"))
            .apply(DeploymentBuilder.named("web").container(ContainerBuilder.of("app", "shop/web:1")))
            .database(DatabaseBuilder.named("no"))
            .gitOps(ofSeconds(60))
            .build();

    @Test
    void whatIsWrittenReadsBackEqual() {
        Scenario scenario = bare.withSeed(7).withTimeline(Timeline.of(STEPS));

        Scenario read = ScenarioFiles.parse(ScenarioFiles.write(scenario));

        assertThat(read).isEqualTo(scenario);
    }

    @Test
    void aTimelinePrintsAsYaml() {
        String yaml = Timeline.of(STEPS).toString();

        assertThat(yaml).startsWith("""
                timeline:
                  - {at: 5s, kubectl: "set image deployment/web app=shop/web:2", within: 1m30s}
                """);
        String header =
                "apiVersion: podsim/v1\nkind: Scenario\nspec:\n  databases: [{name: 'no'}]\n  nodes: [{name: worker}]\n";
        assertThat(ScenarioFiles.parse(header + yaml.indent(2)).timeline().steps())
                .isEqualTo(STEPS);
    }

    @Test
    void codeAndAStepsFilesAreRefused() {
        Scenario coded =
                bare.toBuilder().controller("idle", context -> key -> Next.DONE).build();
        Scenario applying = bare.toBuilder()
                .at(ofSeconds(1), Steps.apply(List.of(bare.manifests().get(0).document())))
                .build();

        assertThatThrownBy(() -> ScenarioFiles.write(coded)).hasMessageContaining("in Java");
        assertThatThrownBy(() -> ScenarioFiles.write(applying)).hasMessageContaining("needs files of its own");
    }
}
