package dev.podsim.scenarios;

import static dev.podsim.scenarios.Watched.object;
import static dev.podsim.scenarios.Watched.web;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.podsim.Result;
import dev.podsim.Scenario;
import dev.podsim.Simulation;
import dev.podsim.result.Cause;
import dev.podsim.result.Failure;
import java.time.Duration;
import java.util.List;
import java.util.function.ToLongFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The JIT compiler, the garbage collector, workers, routes and a server's own limits. */
class LanguageRuntimeTest {
    private static final String SERVICE = object("Service", "web", "spec: {selector: {app: web}, ports: [{port: 80}]}");
    private static final String READY = "readinessProbe: {tcpSocket: {port: 80}, periodSeconds: 1}, ";
    private static final String JIT =
            "cpu: {perRequest: 1ms, idle: 0m}, jit: {factor: 10, cpu: 10s, requests: 10000, threads: 2}";

    private static Scenario scenario(String spec, String container) {
        return ScenarioFiles.parse(
                Watched.yaml("cluster: {networkLatency: 0s}, " + spec, web(1, container, ""), SERVICE));
    }

    private static Result run(String spec, String container) {
        return scenario(spec, container).run();
    }

    /** A new process, which gets requests from 5s on. */
    private static String cold(String app, int rate, int seconds) {
        return "start: empty, duration: " + (seconds + 5) + "s, apps: [{" + app
                + "}], traffic: [{service: web, timeout: 2s,"
                + " arrivals: uniform, steps: [{at: 0s, rate: 0/s}, {at: 5s, rate: " + rate + "/s}]}]";
    }

    private static double lastMedian(Result result) {
        List<Double> medians = result.series().get("traffic/web/p50Ms").values().stream()
                .filter(Double::isFinite)
                .toList();
        return medians.get(medians.size() - 1);
    }

    private static String chain(Result result) {
        return String.join(" ", result.causes().get(0).chain());
    }

    @Test
    void theCostFollowsTheRequestsServedAndNotTheTime() {
        double slowly = lastMedian(run(cold(JIT, 10, 90), READY));
        double quickly = lastMedian(run(cold(JIT, 90, 10), READY));

        // 900 requests are 9% of those that it takes.
        assertThat(slowly).isCloseTo(Math.pow(10, Math.log(0.02 + 0.98 * 0.09) / Math.log(0.02)), withinPercentage(5));
        assertThat(quickly).isCloseTo(slowly, withinPercentage(5));
        assertThat(lastMedian(run(cold(JIT, 200, 60), READY))).isCloseTo(1, withinPercentage(2));
    }

    @Test
    void aColdProcessFailsUnderALimitThatAWarmOneUsesAThirdOf() {
        String limit = READY + "resources: {limits: {cpu: 450m}}";

        Result cold = run(cold(JIT, 150, 180), limit);
        Result warm =
                run("duration: 40s, apps: [{" + JIT + "}], traffic: [{service: web, rate: 150/s, timeout: 2s}]", limit);

        assertThat(warm.requests().failed()).isZero();
        assertThat(cold.requests().errorRate()).isGreaterThan(0.5);
        assertThat(chain(cold)).contains("was still cold", "JIT compiler had done", "competing with the requests");
        assertThat(run(cold(JIT.replace("idle: 0m", "parallelism: 2"), 150, 180), limit)
                        .requests()
                        .failed())
                .as("with fewer threads beside it, the compiler gets more of the quota")
                .isLessThan(cold.requests().failed() / 2);
    }

    @Test
    void warmingUpBeforeListeningCuresThat() {
        String spec = cold(JIT.replace("threads: 2", "threads: 2, warmUp: 5000"), 150, 100)
                .replace("at: 5s", "at: 50s");

        assertThat(run(spec, READY + "resources: {limits: {cpu: 450m}}")
                        .requests()
                        .failed())
                .isZero();
    }

    @Test
    void coldTakesThePlaceOfAPresetsCompiler() {
        Result result =
                run(cold("preset: spring-boot, cpu: {startup: 0s, perRequest: 1ms}, cold: {factor: 1}", 10, 5), READY);

        assertThat(result.requests().latency().max()).isEqualTo(Duration.ofMillis(1));
    }

    @Test
    void allRequestsWaitForTheFirst() {
        Result result = run(cold("cpu: {firstRequest: 1s}", 100, 2), READY);

        assertThat(result.requests().latency().max()).isBetween(Duration.ofMillis(1000), Duration.ofMillis(1010));
        assertThat(result.requests().latency().p90()).isGreaterThan(Duration.ofMillis(750));
    }

    @Test
    void aWarmProcessCostsOneEventMoreForEachCollectionAndNoOther() {
        ToLongFunction<String> events = app -> {
            Simulation simulation = scenario(
                            "duration: 1m, apps: [{" + app + "}], traffic: [{service: web, arrivals: uniform}]", "")
                    .start();
            simulation.finish();
            return simulation.events();
        };
        String heap = "memory: {heap: {max: 300Mi, growth: 0Mi/s, live: 30Mi, pause: 1ms, allocation: %s}}";

        assertThat(events.applyAsLong(JIT.replace("idle: 0m", "firstRequest: 1s, parallelism: 4")))
                .isEqualTo(events.applyAsLong("wait: 0s"));
        assertThat(events.applyAsLong(heap.formatted("100Ki")) - events.applyAsLong(heap.formatted("0")))
                .isBetween(1L, 40L);
    }

    @Test
    void aPauseStopsRequestsThatOnlyWaitAndSpendsTheQuotaInABurst() {
        String spec =
                "duration: 10s, traffic: [{service: web, arrivals: uniform}], apps: [{cpu: {perRequest: 0s}, wait: 50ms,"
                        + " memory: {heap: {max: 900Mi, growth: 0Mi/s, allocation: 1Mi, pause: 60ms}}}]";
        String serial = "args: [java, -XX:+UseSerialGC], resources: {limits: {memory: 1Gi, cpu: %s}}";

        Result roomy = run(spec, serial.formatted("2"));
        Result tight = run(spec, serial.formatted("400m"));

        assertThat(roomy.cluster().throttledPeriods()).isZero();
        assertThat(roomy.requests().latency().max()).isBetween(Duration.ofMillis(105), Duration.ofMillis(130));
        assertThat(tight.cluster().throttledPeriods()).isPositive();
        assertThat(tight.requests().latency().max()).isGreaterThan(Duration.ofMillis(140));
    }

    @Test
    void aHeapWithoutRoomIsBlamedAndItsLongPausesFailAProbe() {
        String spec = "duration: 1m, traffic: [{service: web, timeout: 1s}],"
                + " apps: [{memory: {heap: {max: 1Gi, growth: 0Mi/s, live: 1000Mi, allocation: 1Mi}}}]";

        Watched run = Watched.run(
                spec,
                web(1, "resources: {limits: {cpu: 1}}, livenessProbe: {httpGet: {port: 80}, failureThreshold: 99}", ""),
                SERVICE);

        assertThat(run.result().causes().get(0).cause()).isEqualTo(Cause.GC_PAUSED);
        assertThat(chain(run.result())).contains("stood still", "in full");
        assertThat(run.messages("Unhealthy")).isNotEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            preset: node                 | ''                                                 | 100
            preset: node, workers: 3     | ''                                                 | 300
            preset: gunicorn             | ''                                                 | 100
            preset: gunicorn             | 'args: [gunicorn, -w, "4", app]'                   | 400
            preset: gunicorn             | 'env: [{name: WEB_CONCURRENCY, value: "2"}]'       | 200
            preset: gunicorn             | 'args: [sh, -c, "gunicorn --workers=${N:-3} app"]' | 300
            preset: gunicorn, workers: 2 | 'args: [gunicorn, -w4, app]'                       | 200
            preset: puma                 | 'args: [puma, -w, "2", -t, "8:8"]'                 | 200
            """)
    void eachWorkerUsesOneCore(String app, String container, int perSecond) {
        Result result = run(
                "duration: 10s, apps: [{" + app
                        + ", cpu: {perRequest: 10ms}, backlog: 100}], traffic: [{service: web, rate: 700/s}]",
                container);

        assertThat((double) result.requests().succeeded() / 10).isCloseTo(perSecond, withinPercentage(12));
        assertThat(result.requests().failures().get(Failure.TIMEOUT))
                .isEqualTo(result.requests().failed());
    }

    @Test
    void eachThreadThatIsNeededTakesMemory() {
        String spec =
                "duration: 10s, apps: [{wait: 1s, memory: {base: 50Mi, perThread: 1Mi}}], traffic: [{service: web, rate: %d/s}]";
        String limit = "resources: {limits: {memory: 150Mi}}";

        assertThat(run(spec.formatted(40), limit).cluster().oomKills()).isZero();
        assertThat(run(spec.formatted(150), limit).cluster().oomKills()).isPositive();
    }

    @Test
    void aDrainEndsAtItsTimeout() {
        String spec =
                "duration: 30s, traffic: [{service: web, rate: 2/s, timeout: 1m}], apps: [{wait: 10s, onSigterm: drain, drainTimeout: %s}],"
                        + " timeline: [{at: 10s, kubectl: rollout restart deployment/web}]";
        String sleep = "lifecycle: {preStop: {sleep: {seconds: 3}}}";

        assertThat(run(spec.formatted("20s"), sleep).requests().failed()).isZero();
        assertThat(run(spec.formatted("1s"), sleep).causes())
                .singleElement()
                .matches(count -> count.cause() == Cause.EXITED_MID_REQUEST);
    }

    @Test
    void aHealthCheckFailsWhileItsPoolIsFull() {
        String spec =
                "duration: 1m, databases: [{name: db, cores: 16, query: 100ms}], traffic: [{service: web, rate: 60/s}],"
                        + " apps: [{health: {readiness: [db]}, calls: [{database: db, pool: %d}]}]";
        String probe = "readinessProbe: {httpGet: {port: 80}, periodSeconds: 1}";

        assertThat(run(spec.formatted(16), probe).requests().failed()).isZero();
        assertThat(chain(run(spec.formatted(2), probe))).contains("waited for a connection of its full pool");
    }

    @Test
    void aRouteTakesItsPathAndItsShareOfTheRest() {
        Result result = run("""
                duration: 1m, databases: [{name: db, query: 40ms, cores: 64}],
                apps: [{wait: 10ms, routes: [{path: /report, share: 20%, wait: 0s, calls: [{database: db, pool: 50}]},
                                             {path: /report/broken, errors: 100%}, {path: /unused}]}],
                traffic: [{name: mixed, service: web}, {name: reports, service: web, path: /report/7},
                          {name: other, service: web, path: /reporter}, {name: broken, service: web, path: /report/broken}]""", "");

        assertThat(result.traffic().get("mixed").latency().mean())
                .isBetween(Duration.ofMillis(16), Duration.ofMillis(18));
        assertThat(result.traffic().get("reports").latency().max()).isEqualTo(Duration.ofMillis(41));
        assertThat(result.traffic().get("other").latency().max()).isEqualTo(Duration.ofMillis(11));
        assertThat(result.traffic().get("broken").errorRate()).isEqualTo(1);
        assertThat(result.assumed()).first().asString().contains("routes: /unused", "has no effect");
        assertThatThrownBy(() -> run("apps: [{routes: [{path: /a, share: 60%}, {path: /b, share: 50%}]}]", ""))
                .hasMessageContaining("add up to more than 100%");
    }
}
