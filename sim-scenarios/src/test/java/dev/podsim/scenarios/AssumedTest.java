package dev.podsim.scenarios;

import static dev.podsim.scenarios.Watched.object;
import static dev.podsim.scenarios.Watched.web;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each guess about a port, a runtime or a delay is named, and an ordinary manifest needs none. */
class AssumedTest {
    private static final String SERVICE =
            object("Service", "web", "spec: {selector: {app: web}, ports: [{port: 80, targetPort: 8080}]}");

    private static void assertOnly(String expected, List<String> assumed) {
        assertThat(assumed).hasSize(expected.isEmpty() ? 0 : 1).allMatch(line -> line.contains(expected));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ports: [{containerPort: 8080}], readinessProbe: {httpGet: {port: 8080}}  | ``                      | ``
            readinessProbe: {httpGet: {port: 8080}}                                  | ``                      | ``
            ports: [{containerPort: 8080}], readinessProbe: {httpGet: {port: 9999}}  | ``                      | port 9999, which a probe asks
            ports: [{containerPort: 8080}], livenessProbe: {tcpSocket: {port: 9999}} | ``                      | port 9999, which a probe asks
            ports: [{containerPort: 3000}]                                           | ``                      | targetPort 8080
            ``                                                                       | ``                      | targetPort 8080
            ports: [{containerPort: 8080}], readinessProbe: {grpc: {port: 8080}}     | ``                      | health: {readiness: []}
            ports: [{containerPort: 8080}], livenessProbe: {exec: {command: [ok]}}   | ``                      | health: {liveness: []}
            ports: [{containerPort: 8080}], livenessProbe: {exec: {command: [ok]}}   | health: {liveness: []}  | ``
            """)
    void portsAndProbes(String container, String app, String expected) {
        String spec = "duration: 1s, traffic: [{service: web}], apps: [{wait: 1ms, " + app + "}]";

        assertOnly(expected, Watched.run(spec, web(1, container, ""), SERVICE).assumed());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            env: [{name: JAVA_TOOL_OPTIONS, value: -Xmx1g}]                                   | true  | ``
            env: [{name: JAVA_TOOL_OPTIONS, value: -Xms1g}]                                   | true  | ``
            env: [{name: JAVA_TOOL_OPTIONS, value: -Xmx1g}, {name: _JAVA_OPTIONS, value: -Xmx64m}] | false | ``
            env: [{name: JAVA_OPTS, value: -Xmx1g}]                                           | true  | passes JAVA_OPTS to the JVM
            env: [{name: OPTS, value: -Xmx1g}], command: [sh, -c, 'exec java ${OPTS} -jar a'] | true  | ``
            env: [{name: JAVA_OPTS, value: -Xmx1g}], command: [java, $JAVA_OPTS, -jar, a]     | false | grows to 25%
            ``                                                                                | false | grows to 25%
            """)
    void aHeapFollowsTheFlagsThatReachTheJvm(String container, boolean killed, String expected) {
        Watched run = Watched.run(
                "duration: 20s, apps: [{memory: {base: 100Mi, heap: {growth: 100Mi/s}}}]",
                web(1, "resources: {limits: {memory: 512Mi}}, " + container, ""));

        assertThat(run.result().cluster().oomKills() > 0).isEqualTo(killed);
        assertOnly(expected, run.assumed());
    }

    @ParameterizedTest
    @CsvSource({"-Xmx512m, heap never grows", "-XX:MaxRAMPercentage=75, ''"})
    void aHeapThatIsNotDescribedIsNamedIfItCouldFillTheLimit(String flag, String expected) {
        String pods = web(1, "resources: {limits: {memory: 512Mi}}, command: [java, '" + flag + "']", "");

        assertOnly(
                expected, Watched.run("duration: 1s, apps: [{wait: 1ms}]", pods).assumed());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            partitions: 4 | kubectl: get pods                           | ``
            partitions: 4 | kubectl: scale deployment/web --replicas=2  | rebalances without a pause
            ``            | kubectl: scale deployment/web --replicas=2  | ``
            ``            | crash: app=web                              | visibility timeout
            """)
    void aQueueHandsOverAtOnce(String queue, String step, String expected) {
        String spec =
                "duration: 20s, apps: [{consumes: q}], queues: [{name: q, rate: 1/s, %s}], timeline: [{at: 1s, %s}]";

        assertOnly(
                expected,
                Watched.run(spec.formatted(queue, step), web(1, "", "")).assumed());
    }

    @Test
    void twoWorkloadsShareAQueuesMessages() {
        String spec = "duration: 1s, apps: [{consumes: q}], queues: [{name: q, rate: 1/s}]";
        String pods = web(1, "", "");

        assertOnly(
                "one consumer group",
                Watched.run(spec, pods, pods.replace("web", "audit")).assumed());
    }

    @Test
    void aVolumeMovesAtOnce() {
        String spec = "duration: 1m, apps: [{wait: 1ms}], nodes: [{name: pool, count: 2}], timeline: [%s]";
        String drains =
                "{at: 1s, kubectl: drain pool-1}, {at: 20s, kubectl: uncordon pool-1}, {at: 30s, kubectl: drain pool-2}";
        String pods = web(1, "", "volumes: [{name: v, persistentVolumeClaim: {claimName: data}}]");
        String claim = object(
                "PersistentVolumeClaim",
                "data",
                "spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}");

        assertOnly("", Watched.run(spec.formatted(""), pods, claim).assumed());
        assertOnly(
                "takes no time to detach",
                Watched.run(spec.formatted(drains), pods, claim).assumed());
    }

    @Test
    void anExpanderChoosesAmongSeveralGroups() {
        String group = "{name: %s, count: 1, autoscale: {min: 1, max: 2}}";
        String spec = "duration: 1s, nodes: [" + group.formatted("a") + ", " + group.formatted("b") + "]";

        assertOnly("least-waste", Watched.run(spec).assumed());
    }
}
