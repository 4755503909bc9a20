package dev.podsim.scenarios;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Without {@code nodes}, no pod of the manifests waits for room. */
class DefaultNodesTest {
    private static final String WEB = """
            ---
            apiVersion: apps/v1
            kind: Deployment
            metadata: {name: web}
            spec:
              replicas: 12
              selector: {matchLabels: {app: web}}
              template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: web, resources: {%s}}]}}
            """;

    private static final String BATCH = """
            {parallelism: 12, template: {spec: {restartPolicy: Never, containers: [{name: c, image: batch, resources: {requests: {cpu: 3}}}]}}}""";

    private static int pending(String manifests) {
        return ScenarioFiles.parse("""
                        {apiVersion: podsim/v1, kind: Scenario, spec: {duration: 90s, apps: [{exit: never}]}}
                        ---
                        """ + manifests).run().cluster().pendingPods();
    }

    @Test
    void theyHoldAllOfAJobsParallelPods() {
        assertThat(pending("{apiVersion: batch/v1, kind: Job, metadata: {name: j}, spec: " + BATCH + "}"))
                .isZero();
        assertThat(pending(
                        "{apiVersion: batch/v1, kind: CronJob, metadata: {name: j}, spec: {schedule: '1 0 * * *', jobTemplate: {spec: "
                                + BATCH + "}}}"))
                .isZero();
    }

    @Test
    void theyHoldWhatALimitRangeGivesThePods() {
        assertThat(pending("""
                apiVersion: v1
                kind: LimitRange
                metadata: {name: usual}
                spec: {limits: [{type: Container, default: {cpu: 3}}]}
                """ + WEB.formatted(""))).isZero();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 4})
    void eachHoldsADaemonSetsPodToo(int cpu) {
        assertThat(pending("""
                apiVersion: apps/v1
                kind: DaemonSet
                metadata: {name: agent}
                spec:
                  selector: {matchLabels: {app: agent}}
                  template:
                    metadata: {labels: {app: agent}}
                    spec: {priorityClassName: system-node-critical, containers: [{name: c, image: agent, resources: {requests: {cpu: 5}}}]}
                """ + WEB.formatted("requests: {cpu: " + cpu + "}"))).isZero();
    }

    private static String deployment(String name, int replicas, String pod) {
        return Watched.web(replicas, "", pod)
                .replace("name: web", "name: " + name)
                .replace("app: web", "app: " + name);
    }

    private static String affinity(String expressions) {
        return "affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms:"
                + " [{matchExpressions: [" + expressions + "]}]}}}";
    }

    @Test
    void theUsualThreeTakeTheLabelsThatPodsSelectAndThatIsSaid() {
        Watched run = Watched.run(
                "duration: 10s",
                deployment("a", 3, "nodeSelector: {kubernetes.io/arch: arm64, disk: ssd}"),
                deployment("b", 3, affinity("{key: topology.kubernetes.io/zone, operator: In, values: [x, y1, z]}")));

        assertThat(run.result().cluster().readyPods()).isEqualTo(6);
        assertThat(run.result().cluster().nodes()).isEqualTo(3);
        assertThat(run.assumed())
                .anyMatch(line ->
                        line.startsWith("nodes worker-1 to worker-3 labelled disk=ssd, kubernetes.io/arch=arm64"));
    }

    @Test
    void selectorsThatConflictGetNodesOfTheirOwn() {
        List<String> pods = List.of(
                "nodeSelector: {kubernetes.io/os: linux, topology.kubernetes.io/zone: b}",
                "nodeSelector: {kubernetes.io/os: windows}",
                "nodeSelector: {pool: web}",
                "nodeSelector: {pool: batch}",
                "nodeSelector: {topology.kubernetes.io/zone: eu-west-1a}",
                "nodeSelector: {kubernetes.io/hostname: big-box}",
                affinity("{key: pool, operator: DoesNotExist}"),
                affinity("{key: kubernetes.io/arch, operator: NotIn, values: [amd64]}"),
                affinity("{key: gpu, operator: Exists}, {key: cores, operator: Gt, values: ['16']}"),
                "topologySpreadConstraints: [{maxSkew: 1, topologyKey: rack, whenUnsatisfiable: DoNotSchedule}]");
        Watched run = Watched.run(
                "duration: 10s",
                IntStream.range(0, pods.size())
                        .mapToObj(i -> deployment("app" + i, 2, pods.get(i)))
                        .toArray(String[]::new));

        assertThat(run.result().cluster().readyPods()).isEqualTo(2 * pods.size());
    }

    @Test
    void podsThatShunEachOtherGetANodeEach() {
        assertThat(pending(deployment("web", 5, """
                        affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [
                         {topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: web}}}]}}"""))).isZero();
    }

    @Test
    void aLabelThatAStepSetsOrThatNoNodeCouldHaveIsLeftOut() {
        String contradiction = "nodeSelector: {disk: ssd}, " + affinity("{key: disk, operator: DoesNotExist}");
        Watched labelled = Watched.run(
                "duration: 30s, timeline: [{at: 10s, kubectl: label node worker-1 disk=ssd}]",
                deployment("web", 1, "nodeSelector: {disk: ssd}"));

        assertThat(labelled.times("Scheduled"))
                .singleElement()
                .satisfies(time -> assertThat(time).isGreaterThan(10));
        assertThat(pending(deployment("web", 1, contradiction))).isEqualTo(1);
    }

    @Test
    void podsThatAnAffinityRequiresAndNothingDefinesAreEverywhere() {
        String web = deployment("web", 2, """
                affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [
                 {topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: cache}}}]}}""");
        Watched alone = Watched.run("duration: 10s", web);

        assertThat(alone.result().cluster().readyPods()).isEqualTo(2);
        assertThat(alone.assumed()).anyMatch(line -> line.contains("finds pods with app=cache on every node"));
        assertThat(List.of(
                        Watched.run("duration: 10s", web, deployment("cache", 0, "")),
                        Watched.run("duration: 10s, nodes: [{count: 2}]", web)))
                .allMatch(run -> run.result().cluster().pendingPods() == 2);
    }

    @Test
    void aNodeThatAPodNamesExists() {
        String byField = affinity("{key: metadata.name, operator: In, values: [big]}")
                .replace("matchExpressions", "matchFields");
        Watched run =
                Watched.run("duration: 10s", deployment("a", 2, "nodeName: ip-10-0-0-1"), deployment("b", 2, byField));

        assertThat(run.result().cluster().readyPods()).isEqualTo(4);
        assertThat(run.assumed()).anyMatch(line -> line.startsWith("node ip-10-0-0-1 exists"));
    }
}
