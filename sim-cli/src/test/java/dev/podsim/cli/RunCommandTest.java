package dev.podsim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RunCommandTest {
    private static final ObjectMapper JSON = new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);
    private static final String SCENARIO = """
            apiVersion: podsim/v1
            kind: Scenario
            metadata: {name: small}
            spec:
              duration: 10s
              nodes: [{name: worker, cpu: 2, memory: 1Gi}]
              apps: [{image: web, errors: 0%}]
              traffic: [{service: web, rate: 20/s}]
              expect: {failed: {max: 0}}
            ---
            apiVersion: v1
            kind: Pod
            metadata: {name: web, labels: {app: web}}
            spec: {containers: [{name: app, image: web, ports: [{containerPort: 80}]}]}
            ---
            apiVersion: v1
            kind: Service
            metadata: {name: web}
            spec: {selector: {app: web}, ports: [{port: 80}]}
            """;
    private static final String ASSUMING = SCENARIO.replace("apps: [{image: web, errors: 0%}]", "");

    @TempDir
    Path folder;

    private Path file(String name, String content) throws IOException {
        return Files.writeString(folder.resolve(name), content);
    }

    @Test
    void fixWritesAScenarioThatPasses(@TempDir Path scratch) {
        Invocation run = Invocation.of("run", "../examples/rollout.yaml", "--fix", scratch.resolve("fixed"));

        assertThat(run.out()).contains("To fix", "Proved. Run again with this on 10 seeds, no request failed.");
        assertThat(run.err()).contains("wrote 2 files");
        assertThat(Invocation.of("run", scratch.resolve("fixed/rollout.yaml"), "--seed", 99)
                        .out())
                .contains("none failed")
                .doesNotContain("To fix");
    }

    @Test
    void fixWritesNothingIfThereIsNothingToFix(@TempDir Path scratch) {
        Invocation run = Invocation.of("run", "../examples/rollout-fixed.yaml", "--fix", scratch.resolve("fixed"));

        assertThat(run.err()).contains("wrote nothing", "there is nothing to fix");
        assertThat(scratch.resolve("fixed")).doesNotExist();
    }

    @Test
    void fixTakesAScenarioFromStandardInput(@TempDir Path scratch) throws IOException {
        String scenario = Files.readString(Path.of("../examples/rollout.yaml")).replace("k8s/", "../examples/k8s/");

        Invocation.withInput(scenario, "run", "-", "--fix", scratch.toString());

        assertThat(Invocation.of("run", scratch.resolve("scenario.yaml")).out()).contains("none failed");
    }

    @Test
    void fixNeverReplacesWhatWasRead() {
        Invocation run = Invocation.of("run", "../examples/rollout.yaml", "--fix", "../examples");

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains("will not be overwritten");
        assertThat(run.out()).contains("To fix");
    }

    @Test
    void theStatusSaysWhetherTheExpectationsHeld() throws IOException {
        Invocation good = Invocation.of("run", file("good.yaml", SCENARIO));
        Invocation bad = Invocation.withInput(SCENARIO.replace("0%", "50%"), "run", "-");

        assertThat(good.err() + bad.err()).isEmpty();
        assertThat(good.status()).isZero();
        assertThat(good.out()).startsWith("PASS  small");
        assertThat(bad.status()).isEqualTo(1);
        assertThat(bad.out()).startsWith("FAIL  small").contains("app-error");
    }

    @Test
    void jsonIsAloneOnStandardOutput() throws IOException {
        String repeatedKey = SCENARIO.replace("labels: {app: web}", "labels: {app: web, app: web}");
        Invocation run = Invocation.withInput(repeatedKey, "run", "-", "--json", "--seed", "9");
        JsonNode result = JSON.readTree(run.out());

        assertThat(result.get("seed").asInt()).isEqualTo(9);
        assertThat(result.get("passed").asBoolean()).isTrue();
        assertThat(run.err()).startsWith("warning: <stdin>:13");
    }

    @Test
    void badInputNamesFileAndLine() throws IOException {
        Path typo = file("typo.yaml", SCENARIO.replace("duration", "\"duraton\\e\""));

        Invocation.of("run", typo, "--json")
                .assertRefused("typo.yaml:5", "duraton\\u001b", "Did you mean \"duration\"?");
        Invocation.of("run", folder.resolve("absent.yaml")).assertRefused("absent.yaml");
    }

    @Test
    void strictRefusesAssumptions() {
        assertThat(Invocation.withInput(SCENARIO, "run", "-", "--strict").status())
                .isZero();
        assertThat(Invocation.withInput(ASSUMING, "run", "-").status()).isZero();
        Invocation.withInput(ASSUMING, "run", "-", "--strict").assertRefused("--strict", "assumed: ", "web");
    }

    @Test
    void theTraceChangesNothingElse() throws IOException {
        Path trace = file("trace.jsonl", "old");

        assertThat(Invocation.withInput(SCENARIO, "run", "-", "--trace", trace))
                .isEqualTo(Invocation.withInput(SCENARIO, "run", "-"));
        assertThat(Files.readString(trace))
                .startsWith("{\"t\":0,\"type\":\"ADDED\"")
                .contains("\"kind\":\"Pod\"");
        assertThat(Invocation.withInput(SCENARIO, "run", "-", "--trace", "-").out())
                .startsWith(Files.readString(trace));
        assertThat(folder.toFile().list()).containsExactly("trace.jsonl");
    }

    @Test
    void theReportChangesNothingElse() throws IOException {
        Path report = file("report.html", "old");
        Path trace = folder.resolve("trace.jsonl");

        assertThat(Invocation.withInput(SCENARIO, "run", "-", "--json", "--report", report, "--trace", trace))
                .isEqualTo(Invocation.withInput(SCENARIO, "run", "-", "--json"));
        assertThat(report).content(StandardCharsets.UTF_8).contains("<h1>small</h1>");
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("report.html", "trace.jsonl");
        assertThat(Invocation.withInput(SCENARIO, "kubectl", "-", "--at=1s", "--report=-", "--", "get", "pods")
                        .out())
                .isEqualTo(Files.readString(report));
    }

    @Test
    void aPageOnStandardOutputIsAloneThere() {
        assertThat(Invocation.withInput(SCENARIO, "run", "-", "--report", "-")
                        .out()
                        .strip())
                .endsWith("</html>");
        assertThat(Invocation.of("lesson", "job", "--report", "-").out().strip())
                .endsWith("</html>");
        Invocation.withInput(SCENARIO, "run", "-", "--report", "-", "--json").assertRefused("--json needs");
        Invocation.of("lesson", "job", "--report", "-", "--json").assertRefused("--json needs");
    }

    @Test
    void noOutputReplacesAManifestThatTheScenarioNames() throws IOException {
        String config = "{\"apiVersion\": \"v1\", \"kind\": \"ConfigMap\", \"metadata\": {\"name\": \"c\"}}";
        Path first = file("first.json", config);
        Path later = file("later.json", config);
        Path scenario = file(
                "scenario.yaml",
                SCENARIO.replace(
                        "duration: 10s",
                        "duration: 10s\n  manifests: [first.json]\n  timeline: [{at: 1s, kubectl: apply -f later.json}]"));

        for (Path manifest : List.of(first, later)) {
            Invocation.of("run", scenario, "--trace", manifest).assertRefused("will not overwrite");
            Invocation.of("compare", scenario, scenario, "--csv", manifest).assertRefused("will not overwrite");
            assertThat(manifest).hasContent(config);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"patch cm c --patch-file", "delete -f", "label a=b -f", "get -f"})
    void noOutputReplacesAFileThatAStepReads(String line) throws IOException {
        String config = "{\"apiVersion\": \"v1\", \"kind\": \"ConfigMap\", \"metadata\": {\"name\": \"c\"}}";
        Path named = file("named.json", config);
        Path scenario = file(
                "scenario.yaml",
                "{apiVersion: podsim/v1, kind: Scenario, spec: {timeline: [{at: 1s, kubectl: " + line
                        + " named.json}]}}\n---\n" + config);

        Invocation.of("run", scenario, "--trace", named).assertRefused("will not overwrite");
        Invocation.of("check", "../examples/k8s/web.yaml", "--apps", scenario, "--sarif", named)
                .assertRefused("will not overwrite");
        assertThat(named).hasContent(config);
    }

    @Test
    void aRefusedRunLeavesTheOldReport() throws IOException {
        Path report = file("report.html", "old");
        Path scenario = file("scenario", SCENARIO);

        Invocation.withInput(ASSUMING, "run", "-", "--strict", "--report", report)
                .assertRefused("--strict");
        Invocation.of("run", scenario, "--report", report, "--trace", report).assertRefused("the same file");
        Invocation.of("run", scenario, "--report", scenario).assertRefused("will not overwrite");
        assertThat(report).hasContent("old");
        assertThat(scenario).hasContent(SCENARIO);
    }

    @Test
    void aRefusedRunLeavesTheOldTrace() throws IOException {
        Path trace = file("trace.jsonl", "old");

        Invocation.withInput(ASSUMING, "run", "-", "--strict", "--trace", trace).assertRefused("--strict");
        assertThat(trace).hasContent("old");
        assertThat(folder.toFile().list()).containsExactly("trace.jsonl");
    }

    @Test
    void theTraceGoesThroughALink() throws IOException {
        Path target = file("target", "old");
        Path link = Files.createSymbolicLink(folder.resolve("link"), target);

        assertThat(Invocation.withInput(SCENARIO, "run", "-", "--trace", link).status())
                .isZero();
        assertThat(link).isSymbolicLink();
        assertThat(target).content().contains("ADDED");
    }

    @Test
    void theTraceNeverReplacesInput() throws IOException {
        Path scenario = file("scenario", SCENARIO);
        Path link = Files.createSymbolicLink(folder.resolve("link"), scenario);
        Path manifest = file("web.yaml", "kept");

        for (Path trace : List.of(scenario, link, manifest)) {
            Invocation.of("run", scenario, "--trace", trace).assertRefused("will not overwrite");
        }
        assertThat(scenario).hasContent(SCENARIO);
        assertThat(manifest).hasContent("kept");
    }

    @Test
    void anUnwritableTraceIsBadInput() {
        Invocation.withInput(SCENARIO, "run", "-", "--trace", folder.resolve("absent/trace.jsonl"))
                .assertRefused("trace.jsonl", "its folder does not exist");
        Invocation.withInput(SCENARIO, "run", "-", "--trace", folder).assertRefused("cannot be written");
    }
}
