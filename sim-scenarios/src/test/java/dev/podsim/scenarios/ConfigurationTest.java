package dev.podsim.scenarios;

import static dev.podsim.scenarios.Watched.object;
import static dev.podsim.scenarios.Watched.web;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.podsim.document.BadInputException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConfigurationTest {
    private static final String BLOCK = "start: empty, cluster: {missingConfig: block}, ";
    private static final String MOUNT = "volumeMounts: [{name: v, mountPath: /v}]";
    private static final String FROM_LATE = "envFrom: [{configMapRef: {name: late}}]";
    private static final String CREATE_LATE = "kubectl: create configmap late --from-literal=k=v";
    private static final String HEAP = "apps: [{memory: {base: 100Mi, heap: {growth: 100Mi/s}}}], ";
    private static final String LIMIT = "resources: {limits: {memory: 512Mi}}, ";
    private static final String MAP = object("ConfigMap", "c", "data: {a: x}, binaryData: {bin: eA==}");
    private static final String SECRET = object("Secret", "s", "stringData: {a: x}");

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            envFrom: [{secretRef: {name: x}}]                                   | secret "x" not found
            env: [{name: A, valueFrom: {configMapKeyRef: {name: x, key: a}}}]   | configmap "x" not found
            env: [{name: A, valueFrom: {configMapKeyRef: {name: c, key: bin}}}] | couldn't find key bin in ConfigMap default/c
            env: [{name: A, valueFrom: {secretKeyRef: {name: s, key: b}}}]      | couldn't find key b in Secret default/s
            """)
    void aMissingVariableHoldsItsContainerUp(String container, String message) {
        Watched run = Watched.run(BLOCK + "duration: 1m", web(1, container, ""), MAP, SECRET);
        assertThat(run.messages("Failed")).hasSizeBetween(4, 8).containsOnly("Error: " + message);
        assertThat(run.last("Pod").toString()).contains("reason=CreateContainerConfigError", message, "phase=Pending");
        assertThat(run.assumed()).noneMatch(line -> line.matches("(Secret|ConfigMap).*"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            secret: {secretName: x}                             | secret "x" not found
            projected: {sources: [{configMap: {name: x}}]}      | configmap "x" not found
            configMap: {name: c, items: [{key: b, path: b}]}    | configmap references non-existent config key: b
            secret: {secretName: s, items: [{key: b, path: b}]} | references non-existent secret key: b
            """)
    void aMissingVolumeHoldsItsPodUp(String source, String message) {
        Watched run =
                Watched.run(BLOCK + "duration: 1m", web(1, MOUNT, "volumes: [{name: v, " + source + "}]"), MAP, SECRET);
        assertThat(run.messages("FailedMount")).containsOnly("MountVolume.SetUp failed for volume \"v\" : " + message);
        assertThat(run.last("Pod").toString()).contains("reason=ContainerCreating");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            secret: {secretName: x, optional: true}
            configMap: {name: c, optional: true, items: [{key: b, path: b}]}
            configMap: {name: c, items: [{key: bin, path: b}]}
            configMap: {name: kube-root-ca.crt, items: [{key: ca.crt, path: ca}]}
            """)
    void theseVolumesHoldNothingUp(String source) {
        Watched run = Watched.run(BLOCK + "duration: 5s", web(1, MOUNT, "volumes: [{name: v, " + source + "}]"), MAP);
        assertThat(run.result().cluster().readyPods()).isOne();
    }

    @Test
    void aMountIsRetriedWithDoublingWaitsAndHeals() {
        Watched run = Watched.run(
                BLOCK + "duration: 7m, timeline: [{at: 260s, " + CREATE_LATE + "}]",
                web(1, MOUNT, "volumes: [{name: v, configMap: {name: late}}]"));
        List<Double> tries = run.times("FailedMount");
        assertThat(IntStream.range(1, tries.size()).mapToObj(i -> Math.round(10 * (tries.get(i) - tries.get(i - 1)))))
                .containsExactly(5L, 10L, 20L, 40L, 80L, 160L, 320L, 640L, 1220L);
        assertThat(run.times("Started").get(0)).isBetween(372.0, 373.0);
    }

    @Test
    void namesWhatItTookToExist() {
        Watched run = Watched.run(
                "duration: 1m, timeline: [{at: 30s, " + CREATE_LATE + "}]",
                web(1, FROM_LATE + ", env: [{name: A, valueFrom: {secretKeyRef: {name: s, key: b}}}]", ""),
                SECRET);
        assertThat(run.result().cluster().readyPods()).isOne();
        assertThat(run.assumed()).contains("ConfigMap/late exists", "Secret/s has the key b");
    }

    @Test
    void doesNotNameWhatAStepCreatesInTime() {
        Watched run = Watched.run(
                "duration: 1m, timeline: [{at: 10s, " + CREATE_LATE
                        + "}, {at: 20s, kubectl: scale deployment/web --replicas=1}]",
                web(0, FROM_LATE, ""));
        assertThat(run.result().cluster().readyPods()).isOne();
        assertThat(run.assumed()).noneMatch(line -> line.contains("late"));
    }

    @Test
    void anEditShowsOnlyAfterARestart() {
        String steps = HEAP + "duration: 2m, timeline: [{at: 10s, kubectl: 'patch configmap jvm -p"
                + " \"{data: {JAVA_TOOL_OPTIONS: -Xmx1g}}\"'}";
        String[] manifests = {
            web(1, LIMIT + "envFrom: [{configMapRef: {name: jvm}}]", ""),
            object("ConfigMap", "jvm", "data: {JAVA_TOOL_OPTIONS: -Xmx256m}")
        };
        assertThat(Watched.run(steps + "]", manifests).result().cluster().oomKills())
                .isZero();
        assertThat(Watched.run(steps + ", {at: 60s, crash: app=web}]", manifests)
                        .result()
                        .cluster()
                        .oomKills())
                .isPositive();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            envFrom: [{prefix: S_, secretRef: {name: s}}], args: ['-Xmx$(S_HEAP)']                      | true
            envFrom: [{secretRef: {name: s}}], args: ['-Xmx$$(HEAP)']                                   | false
            envFrom: [{secretRef: {name: s}}], env: [{name: HEAP, value: 1m}], args: ['-Xmx$(HEAP)']    | false
            env: [{name: H, value: 1g}, {name: JAVA_TOOL_OPTIONS, value: '-Xmx$(H)'}]                   | true
            env: [{name: JAVA_TOOL_OPTIONS, value: '-Xmx$(H)'}, {name: H, value: 1g}]                   | false
            env: [{name: M, valueFrom: {resourceFieldRef: {resource: limits.memory, divisor: 1Mi}}}], args: ['-Xmx$(M)m'] | true
            """)
    void theProcessGetsTheResolvedValues(String container, boolean outgrowsItsLimit) {
        Watched run = Watched.run(
                HEAP + "duration: 20s", web(1, LIMIT + container, ""), object("Secret", "s", "stringData: {HEAP: 1g}"));
        assertThat(run.result().cluster().oomKills() > 0).isEqualTo(outgrowsItsLimit);
    }

    @Test
    void aRemovedVersionOfATypedKindIsLeftOut() {
        Watched run = Watched.run(
                "duration: 1s", "{apiVersion: policy/v1beta1, kind: PodDisruptionBudget, metadata: {name: b}}");
        assertThat(run.result().notModelled()).singleElement().asString().contains("rejects policy/v1beta1");
    }

    @Test
    void refusesReferencesThatDoubleWithoutEnd() {
        String env = "env: [{name: A, value: x}" + ", {name: A, value: '$(A)$(A)'}".repeat(60) + "]";
        assertThatThrownBy(() -> Watched.run("duration: 5s", web(1, env, "")))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("limit of 2Mi characters");
    }
}
