package dev.podsim.benchmarks;

import dev.podsim.Scenario;
import dev.podsim.api.core.Node;
import dev.podsim.api.core.Probe;
import dev.podsim.builder.ContainerBuilder;
import dev.podsim.builder.DeploymentBuilder;
import dev.podsim.builder.NodesBuilder;
import dev.podsim.builder.ServiceBuilder;
import dev.podsim.scenarios.ScenarioFiles;
import dev.podsim.spec.Measure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** A cluster of any size in the proportions of Kubernetes' largest: 5,000 nodes, and 150,000 pods in 1,000 Deployments. */
public final class LargeCluster {
    static final int REPLICAS = 150;
    static final int NODES_PER_DEPLOYMENT = 5;
    private static final List<String> ZONES = List.of("a", "b", "c");

    private LargeCluster() {}

    /** Writes the scenario to a file: {@code LargeCluster NODES FILE}. */
    public static void main(String[] arguments) throws IOException {
        if (arguments.length != 2 || !arguments[0].matches("[1-9][0-9]{0,3}[05]")) {
            System.err.println("Usage: LargeCluster NODES FILE, where NODES is a multiple of 5, from 10 on");
            System.exit(2);
        }
        Files.writeString(
                Path.of(arguments[1]),
                ScenarioFiles.write(of(Integer.parseInt(arguments[0])).build()));
    }

    /** Nodes in three zones, and for every five a Service and a Deployment with probes. It fails unless all pods are Ready. */
    public static Scenario.Builder of(int nodes) {
        int deployments = nodes / NODES_PER_DEPLOYMENT;
        Scenario.Builder scenario = Scenario.named("large-cluster")
                .duration(Duration.ofMinutes(1))
                .app("bench/*", app -> app.startup(Duration.ofSeconds(3)))
                .expect(expect -> expect.atLeast(Measure.ready, deployments * REPLICAS));
        for (int i = 0; i < ZONES.size(); i++) {
            scenario.nodes(NodesBuilder.of(ZONES.get(i), (nodes + i) / ZONES.size())
                    .cpu("16")
                    .memory("64Gi")
                    .label(Node.ZONE_LABEL, ZONES.get(i)));
        }
        for (int i = 0; i < deployments; i++) {
            String name = "app-" + i;
            ContainerBuilder container = ContainerBuilder.of("app", "bench/" + name + ":1")
                    .port(8080)
                    .request("cpu", (100 + 50 * (i % 5)) + "m")
                    .request("memory", 256 * (1 + i % 3) + "Mi")
                    .probe(Probe.Type.Readiness, "/ready", 8080, 5)
                    .probe(Probe.Type.Liveness, "/live", 8080, 10);
            scenario.apply(
                    DeploymentBuilder.named(name).replicas(REPLICAS).container(container),
                    ServiceBuilder.named(name).port(80, 8080));
        }
        return scenario;
    }
}
