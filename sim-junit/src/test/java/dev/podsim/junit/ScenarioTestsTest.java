package dev.podsim.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.podsim.document.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScenarioTestsTest {
    @TempDir
    Path folder;

    private void write(String name, String spec) throws IOException {
        Files.writeString(folder.resolve(name), "apiVersion: podsim/v1\nkind: Scenario\nspec: " + spec);
    }

    @Test
    void eachScenarioOfAFolderIsATestOfItsExpectations() throws Throwable {
        Files.copy(Path.of("src/test/resources/k8s/web.yaml"), folder.resolve("web.yaml"));
        write("a.yaml", "{manifests: [web.yaml], expect: {ready: {min: 4}}}");
        write("b.yaml", "{manifests: [web.yaml], seed: 5, expect: {ready: {min: 5}}}");
        write("c.yaml", "{manifests: [web.yaml]}");
        write("d.yaml", "{manifests: [");

        List<DynamicTest> tests = ScenarioTests.in(folder, 2).toList();

        assertThat(tests).hasSize(4);
        tests.get(0).getExecutable().execute();
        assertThatThrownBy(tests.get(1).getExecutable()::execute)
                .hasMessageContainingAll("b.yaml", "ready >= 5, but it was 4", "-Dpodsim.seed=5", "-seed-5.html");
        assertThatThrownBy(tests.get(2).getExecutable()::execute).hasMessageContaining("expects nothing");
        assertThatThrownBy(tests.get(3).getExecutable()::execute).isInstanceOf(BadInputException.class);
    }

    @Test
    void aPathWithoutScenariosIsRefused() {
        assertThatThrownBy(() -> ScenarioTests.in("src/test/resources/k8s")).hasMessageContaining("has no scenario");
        assertThatThrownBy(() -> ScenarioTests.in("nowhere")).hasMessageContaining("no such file");
    }
}
