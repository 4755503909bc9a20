package dev.podsim.scenarios;

import static dev.podsim.scenarios.BarePods.pod;
import static dev.podsim.scenarios.BarePods.run;
import static dev.podsim.scenarios.BarePods.story;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.podsim.Result;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ResizeTest {
    private static final String SIZE =
            "resources: {requests: {cpu: 100m, memory: 100Mi}, limits: {cpu: 200m, memory: 400Mi}}";
    private static final String WEB = pod("web", "containers: [{name: app, image: web, " + SIZE + "}]");
    private static final String SHOW = "{at: 50s, kubectl: get pod web -o yaml}";

    @Test
    void aHigherCpuLimitEndsAnOverloadWithoutARestart() {
        String spec = "duration: 40s, apps: [{image: web, cpu: {perRequest: 10ms}}], traffic: [{service: web,"
                + " rate: 40/s, timeout: 1s}], expect: {failed: {max: 0}, during: {from: 30s, to: 40s}}, timeline: [";

        Result resized = run(spec + resize("limits: {cpu: 1}") + "]", WEB + BarePods.SERVICE);

        assertThat(run(spec + "]", WEB + BarePods.SERVICE).passed()).isFalse();
        assertThat(resized.passed()).isTrue();
        assertThat(restarts(resized)).isZero();
    }

    @Test
    void aHigherMemoryLimitPutsOffTheOomKill() {
        String spec = "duration: 1m, apps: [{image: web, memory: {base: 100Mi, leak: 10Mi/s}}], timeline: [";

        assertThat(restarts(run(spec + "]", WEB))).isPositive();
        assertThat(restarts(run(spec + resize("limits: {memory: 1Gi}") + "]", WEB)))
                .isZero();
    }

    @Test
    void aMemoryLimitIsNotLoweredBelowWhatIsInUse() {
        Result result = run(
                "duration: 1m, apps: [{image: web, memory: {base: 300Mi}}], timeline: ["
                        + resize("limits: {memory: 200Mi}") + ", " + SHOW + "]",
                WEB);

        assertThat(story(result)).contains("PodResizeInProgress", "below current usage", "memory: 400Mi");
        assertThat(restarts(result)).isZero();
    }

    @ParameterizedTest
    @CsvSource({"memory, 1", "cpu, 0"})
    void resizePolicyRestartsItForTheResourceThatItNames(String resource, int restarts) {
        String policy = "resizePolicy: [{resourceName: " + resource + ", restartPolicy: RestartContainer}], resources";

        Result result = run(
                "duration: 1m, timeline: [" + resize("limits: {memory: 1Gi}") + ", " + SHOW + "]",
                WEB.replace("resources", policy));

        assertThat(restarts(result)).isEqualTo(restarts);
        assertThat(story(result)).doesNotContain("PodResize", "400Mi");
    }

    @Test
    void aDeferredResizeHoldsItsRoomAndIsGrantedWhenAPodLeaves() {
        String spec = "duration: 1m, timeline: [" + resize("requests: {cpu: 1500m}, limits: {cpu: 2}") + ", " + SHOW;
        String both = WEB + pod("other", "containers: [{name: app, image: web, resources: {requests: {cpu: 1}}}]");

        Result blocked = run(spec + ", {at: 20s, kubectl: scale deploy/late --replicas=1}]", both + late("500m"));
        Result freed = run(spec + ", {at: 20s, kubectl: delete pod other}]", both);

        assertThat(story(blocked)).contains("reason: Deferred");
        assertThat(blocked.cluster().pendingPods()).isEqualTo(1);
        assertThat(story(freed)).contains("web was resized in place").doesNotContain("PodResize");
    }

    @Test
    void anInfeasibleResizeHoldsNoRoom() {
        Result result = run(
                "duration: 1m, timeline: [" + resize("requests: {cpu: 3}, limits: {cpu: 3}") + ", " + SHOW
                        + ", {at: 20s, kubectl: scale deploy/late --replicas=1}]",
                WEB + late("1900m"));

        assertThat(story(result)).contains("reason: Infeasible", "cpu, requested: 3000, capacity: 2000");
        assertThat(result.cluster().readyPods()).isEqualTo(2);
    }

    @Test
    void aLowerRequestMakesRoomForAPendingPod() {
        Result result = run(
                "duration: 1m, timeline: [{at: 1s, kubectl: scale deploy/late --replicas=1}, "
                        + resize("requests: {cpu: 50m}") + "]",
                WEB + late("1950m"));

        assertThat(result.cluster().readyPods()).isEqualTo(2);
    }

    @Test
    void aResizeThatWasNeverGrantedDoesNotFailThePodAfterAReboot() {
        Result result = run(
                "duration: 1m, timeline: [" + resize("requests: {cpu: 3}, limits: {cpu: 3}") + ", " + SHOW
                        + ", {at: 20s, nodeDown: worker-1}, {at: 30s, nodeUp: worker-1}]",
                WEB);

        assertThat(story(result)).contains("reason: Infeasible", "phase: Running");
    }

    /** A 1.34.3 API server refused each of these. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            requests: {cpu: 1}                   |                                | less than or equal to cpu limit
            requests: {cpu: 200m, memory: 400Mi} |                                | QOS Class may not change
            limits: {cpu: null}                  |                                | cannot be removed
            requests: {ephemeral-storage: 1Gi}   |                                | only cpu and memory
            limits: {cpu: 1}                     | resources: {limits: {cpu: 2}}, | pod-level resources
            """)
    void theApiServerRefuses(String resources, String podFields, String why) {
        String web = WEB.replace("containers:", Objects.toString(podFields, "") + " containers:");

        assertThatThrownBy(() -> run("timeline: [" + resize(resources) + "]", web))
                .hasMessageContaining(why);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ResourceQuota | hard: {limits.cpu: 1}                      | exceeded quota
            LimitRange    | limits: [{type: Container, max: {cpu: 1}}] | maximum cpu usage
            """)
    void itsNamespaceBoundsIt(String kind, String spec, String why) {
        String bound = "---\n{apiVersion: v1, kind: " + kind + ", metadata: {name: bound}, spec: {" + spec + "}}\n";

        assertThatThrownBy(() -> run("timeline: [" + resize("limits: {cpu: 2}") + "]", bound + WEB))
                .hasMessageContaining(why);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {resourceName: cpu, restartPolicy: RestartContainer} | must be NotRequired
            {resourceName: gpu, restartPolicy: NotRequired}      | must be one of cpu, memory
            {resourceName: cpu}                                  | is required
            """)
    void aWrongResizePolicyIsRefused(String policy, String why) {
        String web = pod(
                "web", "restartPolicy: Never, containers: [{name: app, image: web, resizePolicy: [" + policy + "]}]");

        assertThatThrownBy(() -> run("duration: 1s", web)).hasMessageContaining(why);
    }

    private static String resize(String resources) {
        return "{at: 10s, kubectl: \"patch pod web --subresource resize -p '{spec: {containers: [{name: app,"
                + " resources: {" + resources + "}}]}}'\"}";
    }

    private static String late(String cpu) {
        return ClusterAutoscalerTest.web(0, cpu, "").replace("web", "late");
    }

    private static long restarts(Result result) {
        return result.cluster().restarts();
    }
}
