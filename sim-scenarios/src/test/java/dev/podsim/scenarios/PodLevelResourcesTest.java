package dev.podsim.scenarios;

import static dev.podsim.scenarios.BarePods.pod;
import static dev.podsim.scenarios.BarePods.run;
import static dev.podsim.scenarios.BarePods.story;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.podsim.Result;
import dev.podsim.api.core.Pod;
import dev.podsim.document.Mapping;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PodLevelResourcesTest {
    private static final String LIMITS = "limits: {cpu: 2, memory: 1Gi}";

    /** As a 1.34.3 API server stored them. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            limits: {cpu: 2, memory: 1Gi} |                               | 2/1Gi/Guaranteed
            limits: {cpu: 2, memory: 1Gi} | requests: {cpu: 1}            | 1/1Gi/Burstable
            limits: {cpu: 2}              | limits: {memory: 1Gi}         | 2/1Gi/Burstable
            requests: {cpu: 2}            | limits: {cpu: 2, memory: 1Gi} | 2//Burstable
                                          | limits: {cpu: 2, memory: 1Gi} | //BestEffort
            """)
    void requestsAndQosClassFollowFromThePodsOwnResources(String ofPod, String ofContainer, String stored) {
        Pod pod = (Pod) ClusterAutoscalerTest.scenario("duration: 1s", web(ofPod, ofContainer))
                .manifests()
                .get(0)
                .object();
        Mapping requests = pod.spec().document().mapping("resources", "requests");

        assertThat(requests.text("cpu") + "/" + requests.text("memory") + "/"
                        + pod.spec().qosClass())
                .isEqualTo(stored);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            limits: {cpu: 2}                 | limits: {cpu: 3}, requests: {cpu: 1} | at least the limits of container
            limits: {cpu: 2}                 | requests: {cpu: 3}                   | less than or equal to cpu limit
            requests: {cpu: 1}               | requests: {cpu: 2}                   | aggregate container requests
            limits: {ephemeral-storage: 1Gi} |                                      | Only cpu, memory and hugepages
            """)
    void theApiServerRefuses(String ofPod, String ofContainer, String why) {
        assertThatThrownBy(() -> run("duration: 1s", web(ofPod, ofContainer))).hasMessageContaining(why);
    }

    @Test
    void aContainerWithoutALimitHasThePods() {
        Result result =
                run("start: empty, duration: 20s, apps: [{image: web, memory: {base: 1100Mi}}]", web(LIMITS, ""));

        assertThat(story(result)).contains("OOM-killed");
        assertThat(result.notModelled()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"300Mi, false", "500Mi, true"})
    void theLargestContainerDiesWhenAllTogetherPassTheMemoryLimit(String helper, boolean killed) {
        Result result = run(
                "start: empty, duration: 20s, apps: [{image: web, memory: {base: 600Mi}}, {image: helper, memory:"
                        + " {base: " + helper + "}}]",
                withHelper(LIMITS));

        assertThat(story(result).contains("web/app passed")).isEqualTo(killed);
        assertThat(story(result)).doesNotContain("web/helper passed");
    }

    @ParameterizedTest
    @CsvSource({"100m, true", "2, false"})
    void containersSpendOneCpuQuota(String helper, boolean keepsUp) {
        Result result = run(
                "duration: 1m, apps: [{image: web, cpu: {perRequest: 10ms}}, {image: helper, cpu: {idle: " + helper
                        + "}}], traffic: [{service: web, rate: 20/s, arrivals: uniform}],"
                        + " expect: {p99: {max: 30ms}}",
                withHelper("limits: {cpu: 500m}") + BarePods.SERVICE);

        assertThat(result.passed()).isEqualTo(keepsUp);
    }

    private static String withHelper(String ofPod) {
        return web(ofPod, "").replace("}]", "}, {name: helper, image: helper}]");
    }

    private static String web(String ofPod, String ofContainer) {
        return pod(
                "web",
                "resources: {" + Objects.toString(ofPod, "") + "}, containers: [{name: app, image: web, resources: {"
                        + Objects.toString(ofContainer, "") + "}}]");
    }
}
