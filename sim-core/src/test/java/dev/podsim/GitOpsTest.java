package dev.podsim;

import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.podsim.builder.DeploymentBuilder;
import dev.podsim.result.StoryLine;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class GitOpsTest {
    private final Scenario.Builder given = Webs.web(3, Webs.CONTAINER).duration(Duration.ofHours(1));

    @Test
    void driftIsPutBackAtTheNextSync() {
        Result result = given.gitOps(ofMinutes(3))
                .at(ofSeconds(30), Steps.scale("deployment/web", 9))
                .at(ofMinutes(10), Steps.delete("service/web"))
                .run();

        assertThat(result.story())
                .filteredOn(line -> line.text().startsWith("gitops"))
                .containsExactly(
                        new StoryLine(
                                ofMinutes(3),
                                StoryLine.Tone.NORMAL,
                                "gitops: Deployment/web had drifted, and is put back"),
                        new StoryLine(
                                ofMinutes(12),
                                StoryLine.Tone.NORMAL,
                                "gitops: Service/web was gone, and is created again"));
    }

    @Test
    void whatNoManifestSaysIsLeftAlone() {
        Simulation sim = given.apply(DeploymentBuilder.named("api").container(Webs.CONTAINER))
                .gitOps(ofMinutes(3))
                .start();

        sim.cluster().perform(Steps.scale("deployment/api", 5));
        sim.cluster().perform(Steps.scale("deployment/web", 5));
        sim.runFor(ofMinutes(4));

        assertThat(sim.cluster().pods("app=api")).hasSize(5);
        assertThat(sim.cluster().pods("app=web")).hasSize(3);
    }

    @Test
    void itCostsNothingWhileNothingDrifts() {
        Simulation without = given.start();
        Simulation with = given.gitOps(ofSeconds(1)).start();

        assertThat(with.finish()).isEqualTo(without.finish());
        assertThat(with.events()).isEqualTo(without.events());
    }
}
