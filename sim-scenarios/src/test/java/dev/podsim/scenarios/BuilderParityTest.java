package dev.podsim.scenarios;

import static dev.podsim.builder.CallBuilder.database;
import static dev.podsim.builder.CallBuilder.service;
import static dev.podsim.builder.TrafficBuilder.toService;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.podsim.Scenario;
import dev.podsim.Steps;
import dev.podsim.api.core.Probe;
import dev.podsim.builder.AppBuilder;
import dev.podsim.builder.ContainerBuilder;
import dev.podsim.builder.DatabaseBuilder;
import dev.podsim.builder.DeploymentBuilder;
import dev.podsim.builder.NodesBuilder;
import dev.podsim.builder.ServiceBuilder;
import dev.podsim.engine.Distribution;
import dev.podsim.result.Failure;
import dev.podsim.spec.App;
import dev.podsim.spec.Measure;
import dev.podsim.spec.Step;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;

/** The builder and the YAML give the same value, however either spells it. */
class BuilderParityTest {
    private static final String YAML = """
            apiVersion: podsim/v1
            kind: Scenario
            metadata: {name: shop}
            spec:
              duration: 90s
              seed: 7
              startTime: 2031-05-01T12:00:00Z
              start: empty
              nodes:
                - {name: big, count: 2, cpu: 4, memory: 16Gi, pods: 50, labels: {a.b/c: d}, taints: ["x=y:PreferNoSchedule"]}
              cluster: {imagePull: 1s, containerStart: 0.5s, endpointPropagation: uniform(10ms 90ms), minSyncPeriod: 0s,
                        networkLatency: 1ms, metricsResolution: 30s}
              apps:
                - image: "shop/web:*"
                  pull: 2s
                  startup: 8s
                  unready: 2000ms
                  needs: [postgres]
                  cold: {factor: 3, for: 120s}
                  exit: {after: 1h, code: 1}
                  preStop: 1s
                  shutdownDelay: 1s
                  onSigterm: drain
                  threads: 20
                  queue: 50
                  cpu: {perRequest: exponential(2ms), idle: 5m, startup: 1s, startupThreads: 2}
                  memory: {base: 100Mi, perRequest: 1Mi, leak: 1Ki/s, heap: {max: 50%, growth: 2Mi/s}}
                  wait: lognormal(median=5ms p99=40ms)
                  errors: 0.1%
                  health: {readiness: [postgres]}
                  probesShareThreads: true
                  calls:
                    - {database: postgres, pool: {min: 2, max: 10, acquireTimeout: 30s}, timeout: 1s}
                    - {service: web, chance: 20%, times: 2, optional: true, retries: 1}
              databases:
                - {name: postgres, cores: 2, maxConnections: 50, query: 3ms, contention: 0.02}
              metrics: {rps: requestRate}
              traffic:
                - {service: web, rate: 1800/m}
                - name: spike
                  service: "web:80"
                  steps: [{at: 0s, rate: 1/s}, {at: 60s, rate: 40/s, ramp: 10s}]
                  arrivals: uniform
                  timeout: 2s
                  retries: {max: 2, backoff: 100ms, when: [timeout, refused]}
                  connections: {keepAlive: 8}
              timeline:
                - {at: 30s, kubectl: "set image deploy/web app=shop/web:2", within: 1m}
                - {after: previous, hang: app=web, mayFail: true}
                - {at: 80s, app: {image: "shop/*", wait: 2s}}
                - {at: 85s, database: {name: postgres, down: true}}
              expect:
                - {during: {from: 20s, to: 1m}, traffic: spike, errorRate: {max: 1%}, p99: {max: 300ms}}
                - {workload: deployment/web, ready: {min: 0}}
            ---
            apiVersion: apps/v1
            kind: Deployment
            metadata: {name: web}
            spec:
              replicas: 2
              strategy: {rollingUpdate: {maxSurge: 1, maxUnavailable: 0}}
              selector: {matchLabels: {app: web}}
              template:
                metadata: {labels: {app: web}}
                spec:
                  containers:
                    - name: app
                      image: shop/web:1
                      ports: [{containerPort: 8080}]
                      resources: {requests: {cpu: 100m}, limits: {memory: 1Gi}}
                      readinessProbe: {httpGet: {path: /ready, port: 8080}, periodSeconds: 2}
                      lifecycle: {preStop: {sleep: {seconds: 5}}}
            ---
            apiVersion: v1
            kind: Service
            metadata: {name: web}
            spec:
              selector: {app: web}
              ports: [{port: 80, targetPort: 8080}]
            """;

    private static Scenario built() {
        return Scenario.named("shop")
                .duration(ofSeconds(90))
                .seed(7)
                .startTime(Instant.parse("2031-05-01T12:00:00Z"))
                .startEmpty()
                .nodes(NodesBuilder.of("big", 2)
                        .cpu("4")
                        .memory("16Gi")
                        .pods(50)
                        .label("a.b/c", "d")
                        .taint("x=y:PreferNoSchedule"))
                .cluster(cluster -> cluster.imagePull(ofSeconds(1))
                        .containerStart(ofMillis(500))
                        .endpointPropagation(Distribution.uniform(ofMillis(10), ofMillis(90)))
                        .minSyncPeriod(Duration.ZERO)
                        .networkLatency(ofMillis(1))
                        .metricsResolution(ofSeconds(30)))
                .app(
                        "shop/web:*",
                        app -> app.pull(ofSeconds(2))
                                .startup(ofSeconds(8))
                                .unready(ofSeconds(2))
                                .needs("postgres")
                                .cold(3, ofMinutes(2))
                                .exit(ofMinutes(60), 1)
                                .preStop(ofSeconds(1))
                                .shutdownDelay(ofSeconds(1))
                                .onSigterm(App.OnSigterm.DRAIN)
                                .threads(20)
                                .queue(50)
                                .cpuPerRequest(Distribution.exponential(ofMillis(2)))
                                .cpuIdle("5m")
                                .cpuStartup(ofSeconds(1), 2)
                                .memoryBase("100Mi")
                                .memoryPerRequest("1Mi")
                                .memoryLeak("1Ki/s")
                                .heapMax("50%")
                                .heapGrowth("2Mi/s")
                                .waits(Distribution.lognormal(ofMillis(5), ofMillis(40)))
                                .errors(0.001)
                                .health("readiness", "postgres")
                                .probesShareThreads()
                                .calls(
                                        database("postgres")
                                                .pool(2, 10, ofSeconds(30))
                                                .timeout(ofSeconds(1)),
                                        service("web")
                                                .chance(0.2)
                                                .times(2)
                                                .optional()
                                                .retries(1)))
                .database(DatabaseBuilder.named("postgres")
                        .cores(2)
                        .maxConnections(50)
                        .query(ofMillis(3))
                        .contention(0.02))
                .requestRateMetric("rps")
                .traffic(toService("web").perSecond(30))
                .traffic(toService("web:80")
                        .name("spike")
                        .step(Duration.ZERO, 1)
                        .step(ofMinutes(1), 40, ofSeconds(10))
                        .uniform()
                        .timeout(ofSeconds(2))
                        .retries(2, ofMillis(100), Failure.REFUSED, Failure.TIMEOUT)
                        .keepAlive(8))
                .step(Step.at(ofSeconds(30), Steps.setImage("deployment/web", "app", "shop/web:2"))
                        .within(ofMinutes(1)))
                .step(Step.afterPrevious(Steps.hang("app=web")).allowedToFail())
                .at(ofSeconds(80), Steps.changeApp(AppBuilder.ofImage("shop/*").waits(ofSeconds(2))))
                .at(
                        ofSeconds(85),
                        Steps.changeDatabase(DatabaseBuilder.named("postgres").down(true)))
                .expect(expect -> expect.during(ofSeconds(20), ofMinutes(1))
                        .traffic("spike")
                        .atMost(Measure.errorRate, 0.01)
                        .atMost(Measure.p99, ofMillis(300)))
                .expect(expect -> expect.workload("deployment/web").atLeast(Measure.ready, 0))
                .apply(
                        DeploymentBuilder.named("web")
                                .replicas(2)
                                .rollingUpdate(1, 0)
                                .container(ContainerBuilder.of("app", "shop/web:1")
                                        .port(8080)
                                        .request("cpu", "100m")
                                        .limit("memory", "1Gi")
                                        .probe(Probe.Type.Readiness, "/ready", 8080, 2)
                                        .preStopSleep(5)),
                        ServiceBuilder.named("web").port(80, 8080))
                .build();
    }

    @Test
    void bothGiveTheSameScenarioAndTheSameRun() {
        Scenario read = ScenarioFiles.parse(YAML);

        assertThat(built()).isEqualTo(read).hasSameHashCodeAs(read);
        assertThat(built().run().digest()).isEqualTo(read.run().digest());
    }

    @Test
    void aDifferentValueIsADifferentScenario() {
        assertThat(built()).isNotEqualTo(ScenarioFiles.parse(YAML.replace("threads: 20", "threads: 21")));
    }
}
