package dev.podsim.chaos;

import dev.podsim.engine.RandomStream;
import dev.podsim.engine.Seed;
import java.util.Map;

/** Writes a scenario: a random cluster, random faults for ten minutes, and then long enough to heal. */
final class RandomCluster {
    static final int FAULTS_END = 600;
    static final int DURATION = 2400;

    private final RandomStream random;
    private final int nodes;
    private final StringBuilder timeline = new StringBuilder();

    RandomCluster(long seed) {
        random = new Seed(seed).stream("cluster");
        nodes = 3 + random.nextInt(4);
    }

    String scenario() {
        for (int i = 1 + random.nextInt(10); i > 0; i--) {
            fault(random.nextInt(FAULTS_END));
        }
        for (int node = 1; node <= nodes; node++) {
            step(FAULTS_END, "nodeUp: worker-" + node);
            kubectl(FAULTS_END, "taint node worker-" + node + " broken-");
            kubectl(FAULTS_END, "uncordon worker-" + node);
        }
        return """
                apiVersion: podsim/v1
                kind: Scenario
                spec:
                  seed: %s
                  duration: %ss
                  nodes: [{count: %s, cpu: 4}]
                  apps: [{image: "shop/*", startup: uniform(0s 8s), onSigterm: %s, shutdownDelay: %ss}]
                  traffic: [{service: web, rate: 1/s, timeout: 2s}, {service: db, rate: 1/s, connections: {keepAlive: 2}}]
                  expect: {during: {from: %ss}, failed: {max: 0}}
                  timeline:
                """.formatted(
                                random.nextInt(1000),
                                DURATION,
                                nodes,
                                pick("exit", "drain", "ignore"),
                                random.nextInt(5),
                                DURATION - 100)
                + timeline
                + workload("Deployment", "web", "replicas: " + (2 + random.nextInt(5)))
                + workload(
                        "StatefulSet",
                        "db",
                        "replicas: " + (2 + random.nextInt(3)) + "\n  serviceName: db\n  podManagementPolicy: "
                                + pick("OrderedReady", "Parallel"))
                + workload("DaemonSet", "agent", "")
                + frontOf("web")
                + frontOf("db");
    }

    private void fault(int at) {
        String node = "worker-" + (1 + random.nextInt(nodes));
        String app = pick("web", "db", "agent");
        String workload = Map.of("web", "deployment/web", "db", "statefulset/db", "agent", "daemonset/agent")
                .get(app);
        switch (random.nextInt(10)) {
            case 0 -> step(at, "nodeDown: " + node);
            case 1 -> {
                step(at, "nodeDown: " + node);
                step(Math.min(FAULTS_END, at + random.nextInt(120)), "nodeUp: " + node);
            }
            case 2, 3 -> kubectl(at, "drain " + node + " --ignore-daemonsets --timeout=" + (FAULTS_END - at) + "s");
            case 4 -> kubectl(at, "taint node " + node + " broken=yes:NoExecute");
            case 5 -> kubectl(at, "delete pod -l app=" + app);
            case 6 -> kubectl(at, "rollout restart " + workload);
            case 7 -> kubectl(at, "scale " + workload + " --replicas=" + (2 + random.nextInt(4)));
            default -> step(at, pick("hang", "crash") + ": app=" + app);
        }
    }

    private void kubectl(int at, String line) {
        step(at, "kubectl: \"" + line + "\"");
    }

    private void step(int at, String action) {
        timeline.append("    - {at: " + at + "s, mayFail: true, " + action + "}\n");
    }

    private String workload(String kind, String name, String fields) {
        return """
                ---
                apiVersion: apps/v1
                kind: KIND
                metadata: {name: NAME}
                spec:
                  FIELDS
                  selector: {matchLabels: {app: NAME}}
                  template:
                    metadata: {labels: {app: NAME}}
                    spec:
                      containers:
                        - name: app
                          image: shop/NAME:1
                          resources: {requests: {cpu: CPU}}
                          readinessProbe: {httpGet: {port: 8080}, periodSeconds: 2}
                          livenessProbe: {httpGet: {port: 8080}, initialDelaySeconds: 10}
                """.replace("KIND", kind)
                .replace("NAME", name)
                .replace("FIELDS", fields)
                .replace("CPU", kind.equals("DaemonSet") ? "0" : pick("100m", "800m"));
    }

    /** A Service, and a budget that keeps one pod. */
    private static String frontOf(String name) {
        return """
                ---
                apiVersion: v1
                kind: Service
                metadata: {name: NAME}
                spec: {selector: {app: NAME}, ports: [{port: 8080}]}
                ---
                apiVersion: policy/v1
                kind: PodDisruptionBudget
                metadata: {name: NAME}
                spec: {selector: {matchLabels: {app: NAME}}, minAvailable: 1}
                """.replace("NAME", name);
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
