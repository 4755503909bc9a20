package dev.podsim.benchmarks;

import dev.podsim.Scenario;
import dev.podsim.Simulation;
import dev.podsim.scenarios.Manifests;
import dev.podsim.scenarios.ScenarioFiles;
import dev.podsim.scenarios.check.Check;
import dev.podsim.scenarios.experiment.Axis;
import dev.podsim.scenarios.experiment.Experiment;
import dev.podsim.scenarios.output.HtmlReport;
import dev.podsim.scenarios.output.TraceWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Each feature as a scenario, at its usual size and at any multiple of its replicas, its traffic and its objects. */
public enum Feature {
    ROLLOUT(""),
    LIMITS("""
              apps: [{image: "bench/*", cpu: {perRequest: exponential(8ms)}, memory: {perRequest: 1Mi}}]
            """),
    CALLS("""
              apps: [{workload: web, calls: [{service: api, times: 2, timeout: 100ms, retries: 2}]}]
            """),
    DATABASES("""
              databases: [{name: db, cores: $4, maxConnections: $200, query: exponential(5ms)}]
              apps: [{workload: web, calls: [{database: db, pool: 5, times: 2}]}]
            """),
    INGRESS("""
              traffic: [{ingress: shop.example/, rate: $200/s}]
            ---
            apiVersion: networking.k8s.io/v1
            kind: Ingress
            metadata: {name: web}
            spec: {defaultBackend: {service: {name: web, port: {number: 80}}}}
            """),
    KEEP_ALIVE("""
              traffic: [{service: web, rate: $200/s, connections: {keepAlive: $16, maxAge: 20s}}]
            """),
    HPA("""
              apps: [{image: "bench/*", cpu: {perRequest: 2ms}}]
              traffic: [{service: web, steps: [{at: 0s, rate: $50/s}, {at: 20s, rate: $400/s, ramp: 20s}]}]
            ---
            apiVersion: autoscaling/v1
            kind: HorizontalPodAutoscaler
            metadata: {name: web}
            spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}, minReplicas: $4, maxReplicas: $20}
            """),
    QUEUES("""
              queues: [{name: orders, rate: $200/s, partitions: $8}]
              apps: [{workload: api, consumes: orders, wait: 10ms}]
            """),
    CRONJOBS("""
              duration: 6h
              traffic: []
            ---
            apiVersion: batch/v1
            kind: CronJob
            metadata: {name: report}
            spec:
              schedule: "*/5 * * * *"
              jobTemplate:
                spec:
                  completions: $2
                  parallelism: $2
                  template: {spec: {restartPolicy: Never, containers: [{name: app, image: report}]}}
            """),
    DRAINS("""
              timeline: [{at: 10s, kubectl: "drain -l pool=old"}]
              nodes: [{name: old, count: $2, labels: {pool: old}}, {name: new, count: $2}]
            ---
            apiVersion: policy/v1
            kind: PodDisruptionBudget
            metadata: {name: web}
            spec: {maxUnavailable: 25%, selector: {matchLabels: {app: web}}}
            """),
    TRACES(""),
    REPORTS(""),
    CHECK(""),
    SWEEPS("");

    private static final String COMMON = """
              duration: 2m
              traffic: [{service: web, rate: $200/s}]
              timeline: [{at: 10s, kubectl: "rollout restart deployment/web"}]
              expect: {ready: {min: 1}}
            """;

    private static final String WORKLOAD = """
            ---
            apiVersion: apps/v1
            kind: Deployment
            metadata: {name: NAME}
            spec:
              replicas: $4
              selector: {matchLabels: {app: NAME}}
              template:
                metadata: {labels: {app: NAME}}
                spec:
                  containers:
                    - name: app
                      image: bench/NAME:1
                      resources: {requests: {cpu: 100m}, limits: {cpu: 500m, memory: 1Gi}}
                      readinessProbe: {httpGet: {path: /ready, port: 8080}, periodSeconds: 5}
            ---
            apiVersion: v1
            kind: Service
            metadata: {name: NAME}
            spec: {selector: {app: NAME}, ports: [{port: 80, targetPort: 8080}]}
            """;

    private static final Pattern SCALED = Pattern.compile("\\$(\\d+)");
    private static final String VARIED = "spec.traffic[0].rate";

    /** Fields that replace the common ones, and then manifests. A number after $ grows with the size. */
    private final String own;

    Feature(String own) {
        this.own = own;
    }

    /** The input: a scenario, or for {@code check} the manifests of two workloads for each unit of size. */
    String text(int size) {
        if (this == CHECK) {
            return IntStream.range(0, 2 * size)
                    .mapToObj(number -> scaled(WORKLOAD, 1).replace("NAME", "app-" + number))
                    .collect(Collectors.joining());
        }
        String common = COMMON.lines()
                .filter(line -> !own.contains(line.substring(0, line.indexOf(':') + 1)))
                .collect(Collectors.joining("\n", "apiVersion: podsim/v1\nkind: Scenario\nspec:\n", "\n"));
        String workloads = WORKLOAD.replace("NAME", "web") + WORKLOAD.replace("NAME", "api");
        return scaled(common + own + workloads, this == SWEEPS ? 1 : size);
    }

    private static String scaled(String text, int size) {
        return SCALED.matcher(text).replaceAll(number -> Integer.toString(size * Integer.parseInt(number.group(1))));
    }

    /** Whether it is no more than running the scenario. */
    boolean isPlainRun() {
        return compareTo(TRACES) < 0;
    }

    /** Reads the input and does the work, through the Java API. */
    Object perform(Path input, int size) throws IOException {
        Path output = input.resolveSibling("output");
        if (this == CHECK) {
            return Check.of(Manifests.read(input)).run();
        }
        Scenario scenario = ScenarioFiles.load(input);
        if (this == SWEEPS) {
            return Experiment.ofRuns(5 * size).sweep(scenario, Axis.of(VARIED, "100/s", "200/s"));
        }
        if (this == REPORTS) {
            HtmlReport.write(scenario, output);
            return output;
        }
        Simulation simulation = scenario.start();
        if (this != TRACES) {
            return simulation.finish();
        }
        try (OutputStream out = Files.newOutputStream(output);
                TraceWriter trace = new TraceWriter(out)) {
            simulation.watch(trace);
            return simulation.finish();
        }
    }

    /** The arguments of the command that does the same. */
    List<String> arguments(Path input, int size) {
        String file = input.toString();
        String output = input.resolveSibling("output").toString();
        return switch (this) {
            case CHECK -> List.of("check", file);
            case SWEEPS -> List.of("sweep", file, "--vary", VARIED + "=100/s,200/s", "--runs", "" + 5 * size);
            case REPORTS -> List.of("run", file, "--report", output);
            case TRACES -> List.of("run", file, "--trace", output);
            default -> List.of("run", file);
        };
    }
}
