package dev.podsim.scenarios.advice;

import static dev.podsim.scenarios.advice.Shop.SOUND;
import static org.assertj.core.api.Assertions.assertThat;

import dev.podsim.Result;
import dev.podsim.result.Cause;
import dev.podsim.result.CauseCount;
import java.util.EnumSet;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each cause and each kind of broken expectation gets the remedy that an engineer would choose. */
class CatalogueTest {
    private static final String LIVENESS = "livenessProbe: {httpGet: {path: /live, port: 8080}, periodSeconds: 5}";
    private static final String INGRESS =
            "spec: {rules: [{host: shop.example, http: {paths: [{path: /, pathType: Prefix,"
                    + " backend: {service: {name: %s, port: {number: %d}}}}]}}]}";
    private static final Shop DATABASE = SOUND.spec("databases: [{name: pg}]").app("calls: [{database: pg}]");
    private static final Shop QUEUE =
            SOUND.spec("traffic: null, queues: [{name: q, rate: 50/s}]").app("consumes: q");
    private static final Shop DRAIN = SOUND.spec(
                    "nodes: [{name: old}, {name: new, count: 2, taints: ['closed=yes:NoSchedule']}]")
            .app("startup: 20s")
            .step("at: 5s, kubectl: taint nodes new-1 new-2 closed-")
            .step("at: 10s, kubectl: drain old-1");

    /** A fault, the cause that it shows under if requests fail, and words of its remedy. */
    record Fault(String name, Cause cause, String remedy, Shop shop) {
        @Override
        public String toString() {
            return name;
        }
    }

    private static Fault fault(String name, Cause cause, String remedy, Shop shop) {
        return new Fault(name, cause, remedy, shop);
    }

    static List<Fault> faults() {
        return List.of(
                fault(
                        "no preStop",
                        Cause.ROUTED_AFTER_SIGTERM,
                        "preStop sleep of 8 s",
                        SOUND.container("lifecycle: null").deploy()),
                fault(
                        "a load balancer outlasts the sleep",
                        Cause.ROUTED_AFTER_SIGTERM,
                        "Lengthen the preStop sleep",
                        SOUND.traffic("loadBalancer: {register: 1s, deregister: 25s}")
                                .deploy()),
                fault(
                        "a hook without a sleep",
                        Cause.ROUTED_AFTER_SIGTERM,
                        "keep serving for 8 s",
                        SOUND.container("lifecycle: {preStop: {sleep: null, httpGet: {path: /stop, port: 8080}}}")
                                .deploy()),
                fault(
                        "no readiness probe",
                        Cause.ROUTED_BEFORE_LISTENING,
                        "readiness probe",
                        SOUND.container("readinessProbe: null").deploy()),
                fault(
                        "unready pods are published",
                        Cause.ROUTED_BEFORE_LISTENING,
                        "publishNotReadyAddresses",
                        SOUND.service("publishNotReadyAddresses: true")
                                .step("at: 10s, kubectl: scale deployment/web --replicas=5")),
                fault(
                        "a TCP probe on a warming app",
                        Cause.ROUTED_WHILE_WARMING_UP,
                        "needs an answer",
                        SOUND.app("unready: 12s")
                                .container("readinessProbe: {httpGet: null, tcpSocket: {port: 8080}}")
                                .deploy()),
                fault("a crash", Cause.ROUTED_AFTER_CRASH, "retry", SOUND.step("at: 10s, crash: app=web")),
                fault(
                        "a crash with requests in flight",
                        Cause.CRASHED,
                        "retry",
                        SOUND.app("wait: 500ms").step("at: 10s, crash: app=web")),
                fault(
                        "keep-alive and no drain",
                        Cause.EXITED_MID_REQUEST,
                        "handle SIGTERM",
                        SOUND.app("onSigterm: exit, wait: 150ms")
                                .traffic("connections: {keepAlive: 20}")
                                .deploy()),
                fault(
                        "long requests",
                        Cause.KILLED_AFTER_GRACE,
                        "grace period",
                        SOUND.app("wait: 40s")
                                .traffic("rate: 2/s, timeout: 1m")
                                .spec("duration: 3m")
                                .deploy()),
                fault(
                        "a low memory limit",
                        Cause.OOM_KILLED,
                        "memory limit",
                        SOUND.app("memory: {base: 200Mi, leak: 1Mi/s}")
                                .container("resources: {limits: {memory: 256Mi}}")),
                fault(
                        "a heap as large as the limit",
                        Cause.OOM_KILLED,
                        "Keep the heap",
                        SOUND.app("memory: {base: 150Mi, heap: {growth: 10Mi/s}}")
                                .container(
                                        "resources: {limits: {memory: 512Mi}}, args: [java, -Xmx512m, -jar, app.jar]")),
                fault(
                        "liveness checks a database",
                        Cause.KILLED_BY_PROBE,
                        "only the process itself",
                        SOUND.spec("databases: [{name: pg}]")
                                .app("health: {liveness: [pg]}")
                                .container(LIVENESS)
                                .step("at: 10s, database: {name: pg, down: true}")
                                .step("at: 50s, database: {name: pg, down: false}")),
                fault(
                        "a request far below the use",
                        Cause.EVICTED,
                        "request",
                        SOUND.spec("duration: 5m, nodes: [{count: 1, memory: 4Gi}]")
                                .deployment("replicas: 1")
                                .app("memory: {base: 2Gi}, startup: 20s, wait: 1s")
                                .plus("apps", "image: 'shop/hog:*', memory: {base: 1Gi, leak: 6Mi/s}")
                                .workload("hog", 1, "", "resources: {requests: {memory: 1Gi}}")),
                fault(
                        "a dead node",
                        Cause.NODE_DOWN,
                        "retry",
                        SOUND.spec("nodes: [{count: 3}]").step("at: 10s, nodeDown: worker-1")),
                fault(
                        "a hang",
                        Cause.HUNG,
                        "readiness probe",
                        SOUND.container("readinessProbe: null")
                                .step("at: 10s, hang: app=web")
                                .expect("failed: {max: 0}, during: {from: 1m}")),
                fault(
                        "Recreate",
                        Cause.NO_READY_ENDPOINTS,
                        "maxUnavailable 0",
                        SOUND.deployment("strategy: {type: Recreate}").deploy()),
                fault(
                        "one replica is deleted",
                        Cause.NO_READY_ENDPOINTS,
                        "Run 2 replicas",
                        SOUND.deployment("replicas: 1")
                                .app("startup: 20s")
                                .step("at: 10s, kubectl: drain worker-1")
                                .spec("nodes: [{name: worker}, {name: spare, cpu: 2}]")),
                fault("a drain takes all", Cause.NO_READY_ENDPOINTS, "Add a PodDisruptionBudget", DRAIN),
                fault(
                        "a selector with a typo",
                        Cause.SERVICE_MISCONFIGURED,
                        "select the pods of Deployment/web",
                        SOUND.service("selector: {app: wbe}")),
                fault(
                        "a port name with a typo",
                        Cause.SERVICE_MISCONFIGURED,
                        "lead to port 8080",
                        SOUND.service("ports: [{port: 80, targetPort: htpp}]")),
                fault(
                        "an Ingress names no Service",
                        Cause.SERVICE_MISCONFIGURED,
                        "backends of Ingress/shop",
                        SOUND.traffic("service: null, ingress: shop.example/")
                                .manifest(
                                        "networking.k8s.io/v1", "Ingress", "shop", INGRESS.formatted("web-svc", 8080))),
                fault(
                        "a Local policy",
                        Cause.NO_LOCAL_ENDPOINT,
                        "internalTrafficPolicy",
                        SOUND.spec("nodes: [{count: 5}]").service("internalTrafficPolicy: Local")),
                fault(
                        "a slow load balancer",
                        Cause.NOT_REGISTERED_YET,
                        "minReadySeconds",
                        SOUND.spec("duration: 4m")
                                .traffic("loadBalancer: {register: 25s, deregister: 5s}")
                                .deployment("replicas: 1")
                                .deploy()),
                fault(
                        "an idle connection",
                        Cause.IDLE_CONNECTION_CLOSED,
                        "close an idle connection",
                        SOUND.spec("duration: 20m, cluster: {networkLatency: 20ms}")
                                .app("idleTimeout: 1s")
                                .traffic("rate: 2/s, connections: {keepAlive: 4}")),
                fault("too few pods", Cause.OVERLOADED, "replicas", SOUND.app("threads: 1, wait: 100ms")),
                fault(
                        "an autoscaler at its maximum",
                        Cause.THROTTLED,
                        "maxReplicas",
                        SOUND.spec("duration: 6m")
                                .app("cpu: {perRequest: 10ms}")
                                .container("resources: {limits: {cpu: 500m}}")
                                .autoscaler(1, 2)
                                .traffic(
                                        "rate: null, steps: [{at: 0s, rate: 20/s}, {at: 10s, rate: 130/s, ramp: 4m}]")),
                fault(
                        "a low CPU limit",
                        Cause.THROTTLED,
                        "CPU limit",
                        SOUND.app("cpu: {perRequest: 25ms}").container("resources: {limits: {cpu: 250m}}")),
                fault(
                        "a busy neighbour",
                        Cause.CPU_STARVED,
                        "request",
                        SOUND.spec("nodes: [{cpu: 2}]")
                                .deployment("replicas: 1")
                                .app("cpu: {perRequest: 10ms}")
                                .container("resources: {requests: {cpu: 10m}}")
                                .plus("apps", "image: 'shop/hog:*', cpu: {idle: 2}")
                                .workload("hog", 1, "", "resources: {requests: {cpu: 1}}")),
                fault("a short timeout", Cause.SLOW, "timeout of 4s", SOUND.app("wait: 3s")),
                fault("a flaky app", Cause.APP_ERROR, "retry", SOUND.app("errors: 1%")),
                fault(
                        "a proxy that exits first",
                        Cause.PROXY_DOWN,
                        "native sidecar",
                        SOUND.plus("apps", "image: 'shop/proxy:*', proxy: true, startup: 10s")
                                .pod("containers: [{name: proxy, image: 'shop/proxy:1'}]")
                                .deploy()),
                fault(
                        "a database goes down",
                        Cause.DATABASE_DOWN,
                        "optional",
                        DATABASE.step("at: 10s, database: {name: pg, down: true}")),
                fault(
                        "pools outgrow the database",
                        Cause.DATABASE_CONNECTIONS,
                        "pool of",
                        DATABASE.spec("databases: [{name: pg, maxConnections: 30}]")
                                .deploy()),
                fault(
                        "pools crowd the database",
                        Cause.DATABASE_SLOW,
                        "pool of",
                        DATABASE.spec("databases: [{name: pg, cores: 1, query: 15ms, contention: 0.1}]")
                                .step("at: 20s, database: {name: pg, query: 30ms}")
                                .step("at: 25s, database: {name: pg, query: 15ms}")
                                .expect("failed: {max: 0}, during: {from: 1m}")),
                fault(
                        "a call's callee is slow",
                        Cause.OVERLOADED,
                        "Deployment/api",
                        SOUND.app("calls: [{service: api, timeout: 1s}]")
                                .plus("apps", "image: 'shop/api:*', threads: 1, wait: 40ms")
                                .workload("api", 1, "", "")),
                fault(
                        "a quota stalls the surge",
                        null,
                        "maxSurge 0",
                        SOUND.manifest("v1", "ResourceQuota", "team", "spec: {hard: {pods: '3'}}")
                                .deploy()),
                fault(
                        "a budget that allows nothing",
                        null,
                        "allow one pod",
                        DRAIN.spec("duration: 4m").budget("web", "maxUnavailable: 0")),
                fault(
                        "two budgets",
                        null,
                        "two PodDisruptionBudgets",
                        DRAIN.spec("duration: 4m")
                                .budget("web", "maxUnavailable: 1")
                                .budget("all", "maxUnavailable: 2")),
                fault(
                        "too few nodes",
                        null,
                        "nodes in the group",
                        SOUND.spec("nodes: [{cpu: 600m}]").expect("pendingPods: {max: 0}")),
                fault(
                        "a taint",
                        null,
                        "tolerate",
                        SOUND.spec("traffic: null, nodes: [{taints: ['gpu=yes:NoSchedule']}]")
                                .expect("ready: {min: 3}")),
                fault(
                        "a slow start",
                        null,
                        "startup probe",
                        SOUND.spec("duration: 6m")
                                .app("startup: 40s")
                                .container(LIVENESS)
                                .spec("traffic: null, start: empty")
                                .expect("restarts: {max: 0}")),
                fault(
                        "a lag",
                        null,
                        "at once",
                        QUEUE.app("threads: 1, wait: 100ms").expect("queue: q, lag: {max: 100}")),
                fault(
                        "a tail",
                        null,
                        "replicas",
                        SOUND.app("threads: 1, wait: exponential(50ms)").expect("p99: {max: 500ms}")),
                fault("too many connections", null, "pool of", DATABASE.expect("database: pg, connections: {max: 20}")),
                fault(
                        "a slow rollout",
                        null,
                        "maxSurge",
                        SOUND.spec("duration: 4m")
                                .deployment("replicas: 8, strategy: {rollingUpdate: {maxSurge: 1, maxUnavailable: 0}}")
                                .app("startup: 15s")
                                .step("at: 10s, kubectl: rollout restart deployment/web, within: 1m")),
                fault(
                        "a stall that nothing expects",
                        null,
                        "maxSurge 0",
                        SOUND.spec("expect: null, nodes: [{cpu: 800m}]").deploy()));
    }

    @ParameterizedTest
    @MethodSource("faults")
    void provesTheRemedy(Fault fault) {
        Result result = fault.shop.scenario().run();
        if (fault.cause != null) {
            assertThat(result.causes()).extracting(CauseCount::cause).contains(fault.cause);
        }

        Advice advice = Advisor.WITHIN_BUDGET.advise(result);

        assertThat(advice.status()).as(AdviceWords.of(advice).toString()).isEqualTo(Advice.Status.PROVED);
        Remedy remedy = advice.proved().orElseThrow();
        assertThat(remedy.change()).contains(fault.remedy);
        Result again = remedy.scenario().run();
        assertThat(again.passed()).isTrue();
        assertThat(again.unfinished()).isEmpty();
    }

    @Test
    void everyCauseHasAFaultHere() {
        // Only the timeline can take a route away, and no remedy changes the timeline.
        assertThat(faults().stream().map(Fault::cause)).containsAll(EnumSet.complementOf(EnumSet.of(Cause.NO_ROUTE)));
    }
}
