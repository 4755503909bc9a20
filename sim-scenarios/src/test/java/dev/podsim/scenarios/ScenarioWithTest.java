package dev.podsim.scenarios;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.podsim.Scenario;
import dev.podsim.document.BadInputException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScenarioWithTest {
    private static final String TEXT = """
            apiVersion: podsim/v1
            kind: Scenario
            spec:
              apps: [{image: web, startup: 1s}]
              timeline: [{at: 10s, kubectl: "rollout restart deployment/web -n shop"}]
            ---
            apiVersion: apps/v1
            kind: Deployment
            metadata: {name: web, namespace: shop, annotations: {a.b/c: old}}
            spec:
              replicas: 2
              selector: {matchLabels: {app: web}}
              template:
                metadata: {labels: {app: web}}
                spec:
                  containers: [{name: app, image: web, resources: {requests: {cpu: 1}, limits: {cpu: 1}}}]
            """;
    private static final Scenario SCENARIO = ScenarioFiles.parse(TEXT);
    private static final String APP = "deploy/web:spec.template.spec.containers[name=app]";

    private static Scenario edited(String old, String replacement) {
        assertThat(TEXT).contains(old);
        return ScenarioFiles.parse(TEXT.replace(old, replacement));
    }

    @Test
    void givesWhatEditingTheFileWould() {
        assertThat(SCENARIO.with("spec.apps[0].startup", "5s")).isEqualTo(edited("startup: 1s", "startup: 5s"));
        assertThat(SCENARIO.with("spec.apps[0].startup", null)).isEqualTo(edited(", startup: 1s", ""));
        assertThat(SCENARIO.with("spec.apps[image=web].cpu.idle", "5m"))
                .isEqualTo(edited("startup: 1s", "startup: 1s, cpu: {idle: 5m}"));
        assertThat(SCENARIO.with("spec.timeline[0].at", "1m")).isEqualTo(edited("at: 10s", "at: 1m"));
        assertThat(SCENARIO.with("shop/Deployment/web:spec.replicas", 3))
                .isEqualTo(edited("replicas: 2", "replicas: 3"));
        assertThat(SCENARIO.with("deployments/web:metadata.annotations.\"a.b/c\"", "new"))
                .isEqualTo(edited("old", "new"));
    }

    @Test
    void valuesThatAreOnlyValidTogetherAreSetTogether() {
        assertThatThrownBy(() -> SCENARIO.with(APP + ".resources.requests.cpu", 2))
                .hasMessageContaining("less than or equal to cpu limit");
        assertThat(SCENARIO.with(Map.of(APP + ".resources.requests.cpu", 2, APP + ".resources.limits.cpu", 2)))
                .isEqualTo(edited("cpu: 1", "cpu: 2"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            spec.apps[0].startupp                              | Did you mean "startup"?
            spec.apps[1].startup                               | spec.apps has no entry [1]
            spec.apps.startup                                  | spec.apps is a list
            spec.traffic[0].rate                               | spec.traffic is not there
            spec.apps[0].startup.x                             | has no fields
            spec.manifests                                     | is no setting of the Scenario
            metadata.name                                      | is no setting of the Scenario
            spec.timeline[0].kubectl                           | cannot be changed by a path
            spec.timeline[0].when                              | when
            deployment/wbe:spec.replicas                       | shop/deployment/web
            default/deployment/web:spec.replicas               | the manifests have no default/deployment/web
            deployment/web:spec.replica                        | Did you mean "replicas"?
            deployment/web:spec.template.spec.containers[name=ap].image | Did you mean "app"?
            spec..apps                                         | is not a path
            """)
    void aPlaceThatIsNotThereIsBadInput(String path, String message) {
        assertThatThrownBy(() -> SCENARIO.with(path, "5s"))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message);
    }
}
