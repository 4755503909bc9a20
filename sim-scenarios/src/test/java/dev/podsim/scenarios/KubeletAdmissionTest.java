package dev.podsim.scenarios;

import static dev.podsim.scenarios.BarePods.pod;
import static dev.podsim.scenarios.BarePods.run;
import static dev.podsim.scenarios.BarePods.story;
import static org.assertj.core.api.Assertions.assertThat;

import dev.podsim.Result;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The pods name their node, so the kubelet alone judges them, in the order in which they arrive. */
class KubeletAdmissionTest {
    private static final String CRITICAL = "priorityClassName: system-node-critical,";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            3 |                                                                | OutOfcpu
            3 | nodeSelector: {a: b},                                          | OutOfcpu
            3 | nodeSelector: {a: b}, priorityClassName: system-node-critical, | NodeAffinity
            3 | priorityClassName: system-node-critical,                       | UnexpectedAdmissionError
            3 | os: {name: windows},                                           | PodOSNotSupported
            """)
    void aRejectedPodShowsTheFirstReason(String cpu, String fields, String status) {
        String pods = podsAfter("40s", "", cpu, Objects.toString(fields, ""));

        assertThat(pods).containsPattern("late-\\w+ +0/1 +" + status);
    }

    @Test
    void aPodThatEndsBeforeItsContainerStartsDoesNotShowItAsWaiting() {
        String stuck = "activeDeadlineSeconds: 5, containers: [{name: app, image: web}]";

        Result result = run(
                "start: empty, apps: [{image: web, pull: fail}], timeline: [{at: 20s, kubectl: get pods}]",
                pod("web", stuck));

        assertThat(story(result)).containsPattern("web +0/1 +ContainerStatusUnknown");
    }

    @Test
    void aCriticalPodPreemptsTheSmallestBurstablePodThatIsEnough() {
        String others = sized("small", "200m", "")
                + sized("fitting", "500m", "")
                + sized("large", "900m", "")
                + pod(
                        "guaranteed",
                        "containers: [{name: app, image: web, resources: {limits: {cpu: 400m, memory: 1Gi}}}]");

        String pods = podsAfter("50s", others, "400m", CRITICAL);

        assertThat(pods)
                .contains("fitting is preempted by its kubelet")
                .containsOnlyOnce("is preempted")
                .containsPattern("late-\\w+ +1/1 +Running")
                .containsPattern("large +1/1")
                .containsPattern("guaranteed +1/1");
    }

    @Test
    void theChainOfAFailedRequestNamesThePreemption() {
        String agent = ClusterAutoscalerTest.web(0, "1", CRITICAL + " nodeName: worker-1,")
                .replace("web", "agent");

        Result result = run(
                "duration: 30s, traffic: [{service: web}], timeline: [{at: 5s, kubectl: scale deploy/agent --replicas=1}]",
                sized("web", "2", "") + agent + BarePods.SERVICE);

        assertThat(result.causes())
                .isNotEmpty()
                .allMatch(cause -> cause.toString().contains("the kubelet preempted web"));
    }

    @Test
    void victimsGoOneAfterAnotherAndEachHasItsGracePeriod() {
        String others = sized("one", "1", "") + sized("two", "1", "");

        assertThat(podsAfter("65s", others, "2", CRITICAL)).containsPattern("late-\\w+ +0/1 +Pending");
        assertThat(podsAfter("80s", others, "2", CRITICAL)).containsPattern("late-\\w+ +1/1 +Running");
    }

    @ParameterizedTest
    @CsvSource({"system-cluster-critical, Running", "system-node-critical, UnexpectedAdmissionError"})
    void aCriticalPodYieldsOnlyToAHigherOne(String holder, String status) {
        String pods = podsAfter("60s", sized("holder", "2", "priorityClassName: " + holder + ","), "1", CRITICAL);

        assertThat(pods).containsPattern("late-\\w+ +./1 +" + status);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            |                              |                            | true
            | shareProcessNamespace: true, |                            | false
            | hostPID: true,               |                            | false
            |                              | command: [/sbin/tini, a],  | false
            onSigterm: ignore, | hostPID: true, |                       | true
            """)
    void nodeOutlivesSigtermOnlyAsPid1(String app, String podFields, String containerFields, boolean outlives) {
        Result result = run(
                "duration: 30s, apps: [{" + Objects.toString(app, "") + " image: web, preset: node}], timeline:"
                        + " [{at: 1s, kubectl: delete pod web --wait=false}, {at: 20s, kubectl: get pods}]",
                pod(
                        "web",
                        Objects.toString(podFields, "") + " containers: [{" + Objects.toString(containerFields, "")
                                + " name: app, image: web}]"));

        assertThat(story(result).matches("(?s).*web +1/1 +Terminating.*")).isEqualTo(outlives);
    }

    private static String sized(String name, String cpu, String fields) {
        return pod(name, fields + spec(cpu));
    }

    private static String spec(String cpu) {
        return " nodeName: worker-1, containers: [{name: app, image: web, resources: {requests: {cpu: " + cpu + "}}}]";
    }

    /** A Job makes one more pod at 10s. Every process ignores SIGTERM. */
    private static String podsAfter(String time, String others, String cpu, String fields) {
        String job = "---\n{apiVersion: batch/v1, kind: Job, metadata: {name: late}, spec: {suspend: true,"
                + " backoffLimit: 0, template: {spec: {restartPolicy: Never, " + fields + spec(cpu) + "}}}}\n";
        return story(ClusterAutoscalerTest.scenario(
                        "nodes: [{cpu: 2}], duration: 2m, apps: [{image: web, onSigterm: ignore, exit: {after: 1h}}],"
                                + " timeline: [{at: 10s, kubectl: \"patch job late -p '{spec: {suspend: false}}'\"},"
                                + " {at: " + time + ", kubectl: get pods}]",
                        others + job)
                .run());
    }
}
