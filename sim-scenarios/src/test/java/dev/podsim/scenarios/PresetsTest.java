package dev.podsim.scenarios;

import static dev.podsim.scenarios.Watched.web;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.podsim.spec.Presets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PresetsTest {
    @Test
    void theTableInTheDocsIsTheCode() throws IOException {
        assertThat(Files.readAllLines(Path.of("../docs/presets.md")).stream()
                        .filter(line -> line.startsWith("| `"))
                        .map(line -> line.replace("`", "").split("\\s*\\|\\s*", -1))
                        .map(cells -> List.of(cells[1], cells[2], cells[3], cells[4].startsWith("Guess"))))
                .containsExactlyElementsOf(Presets.all().stream()
                        .map(figure -> List.of(
                                figure.preset(), figure.field(), figure.value().toString(), figure.guess()))
                        .toList());
    }

    @ParameterizedTest
    @ValueSource(strings = {"spring-boot", "node", "go", "nginx"})
    void anOrdinaryManifestServesAndTheGuessesAreNamed(String preset) {
        Watched run = Watched.run(
                "duration: 10m, apps: [{image: 'web:*', preset: " + preset + "}], traffic: [{service: web, rate: 5/s}]",
                web(
                        1,
                        "resources: {limits: {cpu: 500m, memory: 512Mi}}, args: [-XX:MaxRAMPercentage=75],"
                                + " readinessProbe: {httpGet: {port: 80}}",
                        ""),
                Watched.object("Service", "web", "spec: {selector: {app: web}, ports: [{port: 80}]}"));
        assertThat(run.result().cluster().restarts()).isZero();
        assertThat(run.result().requests().failed()).isZero();
        assertThat(run.assumed()).singleElement().asString().contains("guesses of preset " + preset, "memory.base");
    }

    @Test
    void aGuessThatIsReplacedIsNotNamed() {
        Watched run = Watched.run(
                "duration: 1s, apps: [{image: 'web:*', preset: go, threads: 8, memory: {base: 1Mi}}, {startup: 2s}]",
                web(1, "", ""));
        assertThat(run.assumed())
                .containsExactly("image web:* rests on the guesses of preset go: cpu.perRequest 500us");
    }

    @Test
    void anUnknownPresetIsRefused() {
        assertThatThrownBy(() -> Watched.run("apps: [{preset: rails}]", web(1, "", "")))
                .hasMessageContaining("must be one of spring-boot, node, go, nginx");
    }
}
