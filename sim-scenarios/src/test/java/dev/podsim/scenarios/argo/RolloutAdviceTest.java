package dev.podsim.scenarios.argo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podsim.scenarios.Manifests;
import dev.podsim.scenarios.check.Check;
import dev.podsim.scenarios.check.CheckResult;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Drills find a Rollout's faults, and their patches go where its template is written. */
class RolloutAdviceTest {
    private static final String STRATEGY = "{canary: {steps: [{setWeight: 50}, {pause: {}}]}}";
    private static final String TEMPLATE = Shop.TEMPLATE.replace(", lifecycle: {preStop: {sleep: {seconds: 25}}}", "");

    @ParameterizedTest
    @ValueSource(strings = {"Rollout", "Deployment"})
    void aMissingPreStopIsFoundAndPatched(String holder) {
        String pods = "selector: {matchLabels: {app: web}}, template: " + TEMPLATE;
        Shop shop = holder.equals("Rollout")
                ? new Shop(STRATEGY).spec("replicas: 2, " + pods)
                : new Shop(STRATEGY)
                        .spec("replicas: 2, workloadRef: {apiVersion: apps/v1, kind: Deployment, name: web}")
                        .with("apps/v1", "Deployment", "web", "{replicas: 0, " + pods + "}");
        CheckResult result = Check.of(Manifests.parse(shop.manifests())).run();
        assertThat(result.workloads()).containsExactly("default/Rollout/web");
        assertThat(result.changes()).anySatisfy(change -> {
            assertThat(change.after().text("kind")).isEqualTo(holder);
            assertThat(change.after().toString()).contains("preStop", "shop/web:1");
        });
    }
}
