package dev.podsim.scenarios;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podsim.document.BadInputException;
import dev.podsim.document.Problem;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** One mistake hides no other that is sure, and makes nothing look wrong that is right. */
class AllProblemsTest {
    private static final String INVALID_WEB = """
            ---
            apiVersion: apps/v1
            kind: Deployment
            metadata: {name: web}
            spec:
              replicas: -1
              selector: {matchLabels: {app: web}}
              template:
                metadata: {labels: {app: web}}
                spec: {containers: [{name: app, image: shop/web:1}]}
            """;

    private static List<String> problems(String spec, String manifests) {
        try {
            ScenarioFiles.parse("apiVersion: podsim/v1\nkind: Scenario\nspec: {" + spec + "}\n" + manifests);
            return List.of();
        } catch (BadInputException e) {
            return e.problems().stream().map(Problem::message).toList();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            apps: [{image: "shop/wbe:*"}]                              | no container matches image shop/wbe:*. Did you mean "shop/web:1"?
            apps: [{workload: deployment/wbe}]                         | no container matches workload deployment/wbe. Did you mean "web"?
            timeline: [{at: 1s, app: {container: proxy}}]              | no container matches container proxy
            timeline: [{at: 1s, kubectl: rollout restart deploy/wbe}]  | there is no deployment "wbe". Did you mean "web"?
            timeline: [{at: 1s, kubectl: delete statefulset db}]       | there is no statefulset "db"
            traffic: [{service: wbe}]                                  | spec.traffic[0]: there is no Service "wbe"
            """)
    void anInvalidManifestHidesNoNameThatStandsNowhere(String spec, String message) {
        assertThat(problems(spec, INVALID_WEB))
                .satisfiesExactly(
                        first -> assertThat(first).contains(message),
                        second -> assertThat(second).contains("spec.replicas"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            apps: [{image: "shop/web:*", workload: deployment/web, container: app}]
            apps: [{image: "*:2"}], timeline: [{at: 1s, kubectl: "set image deploy/web app=shop/web:2"}]
            apps: [{workload: job/once}], timeline: [{at: 1s, kubectl: "create job once --from=cronjob/report"}]
            timeline: [{at: 1s, kubectl: create deploy api --image=api}, {at: 2s, kubectl: delete deploy api}]
            timeline: [{at: 1s, kubectl: delete deploy api, mayFail: true}, {at: 2s, kubectl: delete pod db-0}]
            timeline: [{at: 1s, kubectl: delete deploy api --ignore-not-found}]
            """)
    void whatCouldMatchIsLeftToTheRun(String spec) {
        assertThat(problems(spec, INVALID_WEB)).singleElement().asString().contains("spec.replicas");
    }

    @Test
    void aMistakeInTheSpecHidesNoWrongReferenceToAnotherPart() {
        assertThat(problems("""
                duration: 1m, nodes: [{cpu: four}], databases: [{name: db}],
                  timeline: [{at: 2m, database: {name: bd, down: true}}]""", ""))
                .satisfiesExactly(
                        first -> assertThat(first).contains("is not a quantity"),
                        second -> assertThat(second).contains("comes at 2m, but the run ends at 1m"),
                        third -> assertThat(third).contains("there is no database \"bd\""));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"duration: soon", "nodes: [{cpu: four}]", "sede: 1", "queues: [{name: orders, rate: fast}]"})
    void aMistakeInTheSpecHidesNoUnknownQueue(String mistake) {
        assertThat(problems(mistake + ", expect: {queue: mail, lag: {max: 1}}", ""))
                .hasSize(2)
                .anyMatch(message -> message.startsWith("spec.expect.lag: there is no queue \"mail\""));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            queus: [{name: q, rate: 1/s}], expect: {queue: q, lag: {max: 1}}
            queues: {name: q, rate: 1/s}, expect: {queue: q, lag: {max: 1}}
            queues: [q], expect: {queue: q, lag: {max: 1}}
            duration: soon, timeline: [{at: 2m, nodeDown: worker-1}]
            duraton: 1h, expect: {during: {from: 30m}, restarts: {max: 0}}
            databases: [{nmae: db}], apps: [{calls: [{database: db}]}]
            databses: [{name: db}], apps: [{calls: [{database: db}]}]
            databases: [{name: db}], apps: [{calls: [{database: 5}]}]
            manifest: [k8s], traffic: [{service: web}]
            manifests: [absent], traffic: [{service: web, rate: 1/s}]
            timeline: [{at: 1s, nodeDown: worker-1, nodeUp: worker-2}]
            """)
    void oneMistakeBringsNoOthers(String spec) {
        assertThat(problems(spec, "")).hasSize(1);
    }
}
