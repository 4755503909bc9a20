package dev.podsim.scenarios.advice;

import static dev.podsim.scenarios.advice.Shop.SOUND;
import static org.assertj.core.api.Assertions.assertThat;

import dev.podsim.Result;
import dev.podsim.scenarios.ScenarioFiles;
import dev.podsim.scenarios.ScenarioSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FixedScenarioTest {
    private static final String WEB = """
            # The shop's front.
            apiVersion: apps/v1
            kind: Deployment
            metadata: {name: web}
            spec:
              replicas: 3   # enough so far
              selector: {matchLabels: {app: web}}
              template:
                metadata: {labels: {app: web}}
                spec:
                  containers:
                    # The app itself.
                    - name: app
                      image: shop/web:1
                      ports: [{containerPort: 8080}]
                      readinessProbe: {httpGet: {path: /, port: 8080}}
            ---
            apiVersion: v1
            kind: Service
            metadata: {name: web}
            spec: {selector: {app: web}, ports: [{port: 80, targetPort: 8080}]}
            """;

    private static final String SCENARIO = """
            apiVersion: podsim/v1
            kind: Scenario
            spec:
              duration: 2m
              manifests: [MANIFESTS]
              apps:
                - {image: "shop/*", startup: 2s, wait: 100ms}  # measured
              traffic: [{service: web, rate: 50/s, timeout: 2s}]
              timeline: [{at: 10s, kubectl: STEP}]
              expect: {failed: {max: 0}}
            """;

    @TempDir
    Path folder;

    /** Writes the fixed files into a folder of their own, and gives them. */
    static Map<Path, String> fix(Path scenario, Remedy remedy, Path into) throws IOException {
        Map<Path, String> files = FixedScenario.of(ScenarioSource.load(scenario, warning -> {}, file -> {}), remedy);
        for (Map.Entry<Path, String> file : files.entrySet()) {
            write(into.resolve(file.getKey()), file.getValue());
        }
        return files;
    }

    static Path write(Path file, String text) throws IOException {
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text);
    }

    /** The files, which must give the very run that proved the remedy. */
    private Map<Path, String> fixed(Path scenario) throws IOException {
        Remedy remedy = Advisor.WITHIN_BUDGET
                .advise(ScenarioFiles.load(scenario).run())
                .proved()
                .orElseThrow();
        Map<Path, String> files = fix(scenario, remedy, folder.resolve("fixed"));
        Result again = ScenarioFiles.load(folder.resolve("fixed").resolve(scenario.getFileName()))
                .run();
        assertThat(again.passed()).isTrue();
        assertThat(again.digest()).isEqualTo(remedy.results().get(0).digest());
        return files;
    }

    private Path scenario(String manifests, String step) throws IOException {
        return write(
                folder.resolve("tests/deploy.yaml"),
                SCENARIO.replace("MANIFESTS", manifests).replace("STEP", step));
    }

    @Test
    void keepsNamesCommentsAndLayout() throws IOException {
        write(folder.resolve("tests/k8s/shop/web.yaml"), WEB.replace("\n", "\r\n"));
        Path scenario = scenario("k8s", "rollout restart deployment/web");

        Map<Path, String> files = fixed(scenario);

        assertThat(files).containsOnlyKeys(Path.of("deploy.yaml"), Path.of("k8s/shop/web.yaml"));
        assertThat(files.get(Path.of("deploy.yaml"))).isEqualTo(Files.readString(scenario));
        assertThat(files.get(Path.of("k8s/shop/web.yaml")).split("\r\n", -1))
                .containsSubsequence(WEB.split("\n", -1))
                .anyMatch(line -> line.contains("preStop"));
    }

    @Test
    void patchesTheReleaseThatAStepAppliesToo() throws IOException {
        write(folder.resolve("tests/web.yaml"), WEB);
        write(folder.resolve("tests/release.yaml"), WEB.replace("web:1", "web:2"));

        Map<Path, String> files = fixed(scenario("web.yaml", "apply -f release.yaml"));

        assertThat(files.get(Path.of("web.yaml"))).contains("preStop");
        assertThat(files.get(Path.of("release.yaml"))).contains("preStop", "web:2");
    }

    @Test
    void findsAFaultThatOnlyTheReleaseHas() throws IOException {
        write(folder.resolve("tests/web.yaml"), SOUND.deploymentText() + WEB.substring(WEB.indexOf("---")));
        write(
                folder.resolve("tests/release.yaml"),
                SOUND.container("readinessProbe: null").deploymentText());

        Map<Path, String> files = fixed(scenario("web.yaml", "apply -f release.yaml"));

        assertThat(files.get(Path.of("web.yaml"))).isEqualTo(Files.readString(folder.resolve("tests/web.yaml")));
        assertThat(files.get(Path.of("release.yaml"))).contains("readinessProbe");
    }

    @Test
    void aPathThatLeadsOutsideLeadsToTheCopy() throws IOException {
        write(folder.resolve("k8s/web.yaml"), WEB);
        Path release = write(folder.resolve("next/web.yaml"), WEB.replace("web:1", "web:2"));

        Map<Path, String> files = fixed(scenario("../k8s", "'apply -f " + release + "'"));

        assertThat(files).containsOnlyKeys(Path.of("deploy.yaml"), Path.of("k8s/web.yaml"), Path.of("web.yaml"));
        assertThat(files.get(Path.of("deploy.yaml"))).contains("manifests: [k8s]", "apply -f web.yaml");
    }

    @Test
    void movesAProxyAndKeepsTheCommentsBesideIt() throws IOException {
        write(folder.resolve("tests/web.yaml"), WEB.replace("port: 8080}}\n---", """
                port: 8080}}
                          lifecycle: {preStop: {sleep: {seconds: 8}}}
                        - name: proxy
                          image: mesh/proxy:1
                ---"""));
        Path scenario = scenario("web.yaml", "rollout restart deployment/web");
        write(
                scenario,
                Files.readString(scenario).replace("  traffic:", "    - {image: \"mesh/*\", proxy: true}\n  traffic:"));

        assertThat(fixed(scenario).get(Path.of("web.yaml")))
                .contains("# The app itself.", "initContainers:", "restartPolicy: Always")
                .containsOnlyOnce("name: proxy");
    }

    @Test
    void addsAnEntryForAnAppThatSharesOne() throws IOException {
        String sleeping =
                WEB.replace("port: 8080}}\n", "port: 8080}}\n          lifecycle: {preStop: {sleep: {seconds: 8}}}\n");
        write(folder.resolve("tests/web.yaml"), sleeping + "---\n" + sleeping.replace("web", "api"));
        Path scenario = scenario("web.yaml", "rollout restart deployment/web");
        write(scenario, Files.readString(scenario).replace("timeout: 2s", "timeout: 2s, connections: {keepAlive: 20}"));

        assertThat(fixed(scenario).get(Path.of("deploy.yaml")))
                .contains("  # measured\n    - {workload: deployment/web, container: app, onSigterm: drain}\n");
    }
}
