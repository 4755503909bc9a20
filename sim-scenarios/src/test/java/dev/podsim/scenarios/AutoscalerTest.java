package dev.podsim.scenarios;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.podsim.Result;
import dev.podsim.Scenario;
import dev.podsim.Simulation;
import dev.podsim.document.BadInputException;
import dev.podsim.result.Assumption;
import dev.podsim.result.Omission;
import dev.podsim.result.WorkloadSummary;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Four pods, each of an app that uses 100m and 100Mi and a sidecar that uses 20m and 20Mi. All request 100m, 100Mi. */
class AutoscalerTest {
    private static final String APPS = """
            apps:
                - {image: app, cpu: {idle: 100m, perRequest: 0s}, memory: {base: 100Mi}}
                - {image: proxy, cpu: {idle: 20m}, memory: {base: 20Mi}}
            """;
    private static final String UNKNOWN =
            "{type: Pods, pods: {metric: {name: sessions}, target: {type: AverageValue, averageValue: 1}}}";

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 40}}}       | 6
            {type: Resource, resource: {name: cpu, target: {type: AverageValue, averageValue: 100m}}}          | 5
            {type: Resource, resource: {name: memory, target: {type: Utilization, averageUtilization: 30}}}    | 8
            {type: Resource, resource: {name: memory, target: {type: AverageValue, averageValue: 80Mi}}}       | 6
            {type: ContainerResource, containerResource: {name: cpu, container: app, target: {type: Utilization, averageUtilization: 60}}} | 7
            """)
    void findsFiguresAtItsFirstRunWhateverTheResolution(String metric, int replicas) throws IOException {
        Files.writeString(folder.resolve("hpa.yaml"), hpa("v2", "metrics: [" + metric + "]"));

        Result result = load(
                        APPS
                                + "  cluster: {metricsResolution: 60s}\n  timeline: [{at: 20s, kubectl: apply -f hpa.yaml}]",
                        "")
                .run();

        assertThat(web(result).replicas()).isEqualTo(replicas);
    }

    @Test
    void aMetricThatFailsAllowsScalingUpAndNotDown() throws IOException {
        Result up = load(APPS, hpa("v2", "metrics: [" + UNKNOWN + ", " + cpu(30) + "]"))
                .run();
        Result down = load(APPS, hpa("v2", "metrics: [" + UNKNOWN + ", " + cpu(200) + "]"))
                .run();

        assertThat(web(up).replicas()).isEqualTo(10);
        assertThat(web(down).replicas()).isEqualTo(4);
        assertThat(down.notModelled()).extracting(Omission::field).containsExactly("spec.metrics[0].pods");
        assertThat(assumed(down)).contains("unable to get metric sessions");
    }

    @Test
    void anExternalMetricFailsAndIsNamed() throws IOException {
        Result result = load(
                        APPS,
                        hpa(
                                "v2",
                                "metrics: [{type: External, external: {metric: {name: lag}, target: {type: Value, value: 5}}}]"))
                .run();

        assertThat(result.notModelled()).extracting(Omission::field).containsExactly("spec.metrics[0].external");
        assertThat(assumed(result)).contains("external metrics API");
    }

    @Test
    void aMissingTargetIsNamed() throws IOException {
        Result result =
                load(APPS, hpa("v1", "").replace("name: web}", "name: wed}")).run();

        assertThat(assumed(result)).contains("current scale: deployments.apps \"wed\" not found");
    }

    @Test
    void twoAutoscalersOfTheSamePodsBothStop() throws IOException {
        String one = hpa("v1", "targetCPUUtilizationPercentage: 10");

        Result result =
                load(APPS, one + one.replace("name: scaler", "name: other")).run();

        assertThat(web(result).replicas()).isEqualTo(4);
        assertThat(assumed(result)).contains("controlled by multiple HPAs");
    }

    @Test
    void steadyOutlastsALongWindow() throws IOException {
        Result result = load(
                        APPS,
                        hpa(
                                "v2",
                                "metrics: [" + cpu(300)
                                        + "], behavior: {scaleDown: {stabilizationWindowSeconds: 3600}}"))
                .run();

        assertThat(web(result).peakReplicas()).isEqualTo(1);
        assertThat(result.assumed()).isEmpty();
    }

    @Test
    void aCountThatNeverRestsIsNamed() throws IOException {
        String slow = "behavior: {scaleUp: {policies: [{type: Pods, value: 1, periodSeconds: 120}]}}";

        Result result = load(
                        APPS,
                        hpa("v2", "metrics: [" + cpu(10) + "], " + slow).replace("maxReplicas: 10", "maxReplicas: 99"))
                .run();

        assertThat(assumed(result)).contains("never settled: still scaling after 1h");
    }

    @Test
    void defaultCpuUseIsNamed() throws IOException {
        Result result = load("apps: [{image: app, startup: 1s}, {image: proxy, cpu: {idle: 5m}}]", hpa("v1", ""))
                .run();

        assertThat(result.assumed())
                .containsExactly(new Assumption(
                        "HorizontalPodAutoscaler/scaler", "scales on the default cpu use of container app"));
    }

    @Test
    void nothingIsScheduledOnceTheAutoscalerIsGone() throws IOException {
        Simulation simulation = load(
                        APPS + "  timeline: [{at: 1s, kubectl: delete hpa scaler}]",
                        hpa("v2", "metrics: [" + cpu(60) + "]"))
                .start();
        simulation.runFor(Duration.ofSeconds(17));
        long events = simulation.events();

        simulation.runFor(Duration.ofSeconds(20));

        assertThat(simulation.events()).isEqualTo(events);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            apply -f v1.yaml
            apply -f v2.yaml
            patch hpa.v1.autoscaling scaler -p '{"spec":{"targetCPUUtilizationPercentage":35}}'
            """)
    void eitherVersionChangesAnAutoscalerOfEither(String line) throws IOException {
        Files.writeString(folder.resolve("v1.yaml"), hpa("v1", "targetCPUUtilizationPercentage: 35"));
        Files.writeString(folder.resolve("v2.yaml"), hpa("v2", "metrics: [" + cpu(35) + "]"));
        String spec = APPS + "  timeline:\n    - at: 23s\n      kubectl: |-\n        " + line;

        for (String first :
                List.of(hpa("v1", "targetCPUUtilizationPercentage: 60"), hpa("v2", "metrics: [" + cpu(60) + "]"))) {
            assertThat(web(load(spec, first).run()).replicas()).isBetween(7, 10);
        }
    }

    @Test
    void v1LeavesAloneWhatItCannotSay() throws IOException {
        Files.writeString(folder.resolve("v1.yaml"), hpa("v1", "targetCPUUtilizationPercentage: 10"));
        String frozen = hpa("v2", "metrics: [" + cpu(60) + "], behavior: {scaleUp: {selectPolicy: Disabled}}");

        Result result = load(APPS + "  timeline: [{at: 1s, kubectl: apply -f v1.yaml}]", frozen)
                .run();

        assertThat(web(result).replicas()).isEqualTo(4);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            v2 | minReplicas: 0                    | spec.minReplicas: must be greater than or equal to 1
            v2 | minReplicas: 11                   | spec.maxReplicas: must be greater than or equal to `minReplicas`
            v1 | targetCPUUtilizationPercentage: 0 | must be greater than or equal to 1
            v1 | metrics: []                       | spec.metrics: unknown field
            v2 | metrics: [{type: Pods}]           | spec.metrics[0].pods: is required
            v2 | metrics: [{type: Resource, resource: {name: cpu, target: {type: Utilization}}}] | must set averageUtilization or averageValue
            v2 | behavior: {scaleUp: {policies: []}} | must specify at least one policy
            v2 | behavior: {scaleDown: {stabilizationWindowSeconds: 3601}} | must be less than or equal to 3600
            """)
    void refusesWhatTheApiServerDoes(String version, String fields, String message) {
        assertThatThrownBy(() -> load(APPS, hpa(version, fields)))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message);
    }

    private static String cpu(int percent) {
        return "{type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: " + percent
                + "}}}";
    }

    private static String hpa(String version, String fields) {
        return "---\napiVersion: autoscaling/" + version + "\nkind: HorizontalPodAutoscaler\nmetadata: {name: scaler}\n"
                + "spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}, maxReplicas: 10, "
                + fields + "}\n";
    }

    private static WorkloadSummary web(Result result) {
        return result.workloads().get("default/Deployment/web");
    }

    private static String assumed(Result result) {
        return result.assumed().toString();
    }

    private Scenario load(String spec, String manifests) throws IOException {
        String web = """

                ---
                apiVersion: apps/v1
                kind: Deployment
                metadata: {name: web}
                spec:
                  replicas: 4
                  selector: {matchLabels: {app: web}}
                  template:
                    metadata: {labels: {app: web}}
                    spec:
                      initContainers:
                        - {name: proxy, image: proxy, restartPolicy: Always, resources: {requests: {cpu: 100m, memory: 100Mi}}}
                      containers:
                        - {name: app, image: app, resources: {requests: {cpu: 100m, memory: 100Mi}}}
                """;
        String head = "apiVersion: podsim/v1\nkind: Scenario\nmetadata: {name: test}\nspec:\n  duration: 40s\n  ";
        return ScenarioFiles.load(Files.writeString(folder.resolve("scenario.yaml"), head + spec + web + manifests));
    }
}
