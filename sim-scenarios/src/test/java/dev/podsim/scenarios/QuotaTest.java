package dev.podsim.scenarios;

import static dev.podsim.scenarios.Watched.object;
import static dev.podsim.scenarios.Watched.web;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.podsim.document.BadInputException;
import dev.podsim.document.Mapping;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QuotaTest {
    private static final String EMPTY = "start: empty, duration: 10s";
    private static final String HALF_A_CORE = "resources: {requests: {cpu: 500m, memory: 1Gi}}";

    private static String quota(String spec) {
        return object("ResourceQuota", "q", "spec: {" + spec + "}");
    }

    private static String limits(String item) {
        return object("LimitRange", "l", "spec: {limits: [{" + item + "}]}");
    }

    @Test
    void aQuotaBlocksTheSurgeUntilItIsRaised() {
        Watched run = Watched.run(
                """
                duration: 5m, timeline: [{at: 10s, kubectl: set image deployment/web app=web:2},
                 {at: 60s, kubectl: "patch quota q -p '{spec: {hard: {requests.cpu: 2}}}'"}]
                """, web(2, HALF_A_CORE, ""), quota("hard: {requests.cpu: 1, requests.memory: 8Gi, pods: 9}"));
        assertThat(run.messages("FailedCreate").get(0))
                .matches("Error creating: pods \"web-\\w+-\\w{5}\" is forbidden: exceeded quota: q, requested:"
                        + " requests.cpu=500m, used: requests.cpu=1, limited: requests.cpu=1");
        assertThat(run.of("Deployment").toString()).contains("ReplicaFailure");
        assertThat(run.of("Pod"))
                .filteredOn(event -> event.object().toString().contains("web:2"))
                .isNotEmpty()
                .allMatch(event -> event.time().toSeconds() >= 60);
        assertThat(run.last("Deployment").mapping("status").toString())
                .contains("updatedReplicas=2", "NewReplicaSetAvailable")
                .doesNotContain("ReplicaFailure");
        assertThat(run.last("ResourceQuota").mapping("status", "used"))
                .isEqualTo(Mapping.of("pods", "2", "requests.cpu", "1", "requests.memory", "2Gi"));
    }

    @Test
    void aTerminatingPodKeepsItsRoom() {
        Watched run = Watched.run(
                "duration: 2m, apps: [{onSigterm: ignore}], timeline: [{at: 10s, kubectl: delete pod -l app=web}]",
                web(1, "", ""),
                quota("hard: {pods: 1}"));
        List<Double> created = run.times("SuccessfulCreate");
        assertThat(created.get(created.size() - 1)).isBetween(40.0, 72.0);
        assertThat(run.result().cluster().readyPods()).isOne();
    }

    @Test
    void aPodThatIsStuckTerminatingGivesItsRoomBack() {
        String stuck = "{apiVersion: v1, kind: Pod, metadata: {name: stuck}, spec: {terminationGracePeriodSeconds: 30,"
                + " containers: [{name: c, image: i}]}}";
        Watched run = Watched.run(
                "duration: 7m, timeline: [{at: 5s, nodeDown: n-1}, {at: 10s, kubectl: delete pod stuck}],"
                        + " nodes: [{name: 'n', count: 1}]",
                stuck,
                quota("hard: {pods: 1, count/pods: 5}"));
        assertThat(run.of("ResourceQuota"))
                .filteredOn(event -> event.time().toSeconds() < 70)
                .allMatch(event ->
                        event.object().mapping("status", "used").text("pods").equals("1"));
        assertThat(run.last("ResourceQuota").mapping("status", "used"))
                .isEqualTo(Mapping.of("pods", "0", "count/pods", "1"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            hard: {pods: 1}, scopes: [BestEffort]    | 3
            hard: {pods: 1}, scopes: [NotBestEffort] | 1
            hard: {pods: 1}, scopes: [Terminating]   | 3
            hard: {memory: 2Gi}                      | 2
            hard: {pods: 2}, scopeSelector: {matchExpressions: [{scopeName: PriorityClass, operator: NotIn, values: [a]}]} | 2
            hard: {pods: 2}, scopeSelector: {matchExpressions: [{scopeName: PriorityClass, operator: In, values: [a]}]}    | 3
            """)
    void onlyPodsInScopeCount(String spec, int ready) {
        assertThat(Watched.run(EMPTY, web(3, HALF_A_CORE, ""), quota(spec))
                        .result()
                        .cluster()
                        .readyPods())
                .isEqualTo(ready);
    }

    @Test
    void objectsAreCounted() {
        assertThatThrownBy(() -> Watched.run(EMPTY, quota("hard: {configmaps: 1}"), object("ConfigMap", "c", "")))
                .hasMessageContaining("configmaps \"c\" is forbidden: exceeded quota: q, requested: configmaps=1, used:"
                        + " configmaps=1, limited: configmaps=1");
    }

    @Test
    void containersMustStateWhatIsCappedUnlessALimitRangeDoes() {
        String quota = quota("hard: {limits.cpu: 4, requests.memory: 4Gi}");
        assertThat(Watched.run(EMPTY, web(1, "", ""), quota)
                        .messages("FailedCreate")
                        .get(0))
                .endsWith("failed quota: q: must specify limits.cpu for: app; requests.memory for: app");

        Watched run = Watched.run(
                EMPTY,
                web(1, "resources: {limits: {memory: 1Gi}}", ""),
                quota,
                limits("type: Container, max: {cpu: 2}, defaultRequest: {cpu: 100m, memory: 64Mi}"));
        assertThat(run.last("Pod")
                        .mapping("spec")
                        .sequence("containers")
                        .mappings()
                        .get(0)
                        .mapping("resources"))
                .isEqualTo(Mapping.of(
                        "limits",
                        Map.of("cpu", "2", "memory", "1Gi"),
                        "requests",
                        Map.of("cpu", "100m", "memory", "1Gi")));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            type: Container, min: {cpu: 1}        | forbidden: minimum cpu usage per Container is 1, but request is 500m
            type: Pod, max: {memory: 4Gi}         | forbidden: maximum memory usage per Pod is 4Gi.  No limit is specified
            type: Container, default: {cpu: 200m} | invalid: spec.containers[0].resources.requests.cpu: must be less than or equal to cpu limit of 200m
            type: Container, default: {cpu: 2}, maxLimitRequestRatio: {cpu: 3} | per Container is 3, but provided ratio is 4.000000
            """)
    void aLimitRangeRefusesWhatIsOutOfBounds(String item, String message) {
        Watched run = Watched.run(EMPTY, web(1, HALF_A_CORE, ""), limits(item));
        assertThat(run.messages("FailedCreate").get(0)).endsWith(message);
        assertThat(run.of("Pod")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ResourceQuota | hard: {request.cpu: 1}                                 | requests.cpu
            ResourceQuota | hard: {cpu: 1}, scopes: [BestEffort]                   | unsupported scope
            ResourceQuota | scopes: [Terminating, NotTerminating]                  | conflicting scopes
            LimitRange    | limits: [{type: Pod, min: {cpu: 2}, max: {cpu: 1}}]    | 2 is greater than the max value 1
            """)
    void mistakesAreNamed(String kind, String spec, String message) {
        assertThatThrownBy(() -> Watched.run(EMPTY, object(kind, "x", "spec: {" + spec + "}")))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message);
    }
}
