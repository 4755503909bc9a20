package dev.podsim.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podsim.Scenario;
import dev.podsim.Simulation;
import dev.podsim.scenarios.ScenarioFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;

@EnabledIfEnvironmentVariable(named = Tool.FOLDER, matches = ".+")
class RealHelmTest {
    @Test
    void installsUpgradesRollsBackAndUninstalls(@TempDir Path home) throws IOException {
        Files.createDirectories(home.resolve("shop/templates"));
        for (String file : List.of("Chart.yaml", "values.yaml", "templates/web.yaml", "templates/migrate.yaml")) {
            Files.copy(Path.of("src/test/resources/shop", file), home.resolve("shop/" + file));
        }
        PodsimServer server = PodsimServer.start(Served.WEB, PodsimServer.Options.DEFAULT.withPace(Pace.speed(20)));
        try (server) {
            Tool helm = new Tool("helm", server, home);
            Tool kubectl = new Tool("kubectl", server, home);

            assertThat(helm.run("install store ./shop -n shop --create-namespace --wait"))
                    .contains("STATUS: deployed");
            assertThat(kubectl.run("-n shop get job store-migrate")).containsPattern("Complete +1/1");
            assertThat(kubectl.run("-n shop get deployment store -o wide")).containsPattern("2/2 .* shop/store:1");

            helm.run("upgrade store ./shop -n shop --set tag=2,replicas=3 --wait");
            assertThat(kubectl.run("-n shop get job store-migrate -o wide")).contains("shop/migrate:2");
            assertThat(kubectl.run("-n shop get deployment store -o wide")).containsPattern("3/3 .* shop/store:2");

            helm.run("rollback store 1 -n shop --wait");
            assertThat(kubectl.run("-n shop get deployment store -o wide")).containsPattern("2/2 .* shop/store:1");
            assertThat(helm.run("history store -n shop")).contains("superseded", "Rollback to 1");

            helm.run("uninstall store -n shop --wait");
            assertThat(kubectl.run("-n shop get deployments,services,secrets")).contains("No resources found");
        }

        Scenario recorded = server.onSimulation(Simulation::recorded);
        Path file = home.resolve("recorded.yaml");
        ScenarioFiles.save(recorded, file);
        Simulation replay = ScenarioFiles.load(file).start();
        replay.runFor(recorded.duration());
        assertThat(replay.digest()).isEqualTo(server.onSimulation(Simulation::digest));
        assertThat(file).content().contains("sh.helm.release.v1.store.v3").doesNotContain("hunter", "SDRzSUFB");
    }
}
