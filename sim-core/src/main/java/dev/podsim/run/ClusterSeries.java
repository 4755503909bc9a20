package dev.podsim.run;

import dev.podsim.api.core.Node;
import dev.podsim.api.core.Pod;
import dev.podsim.apiserver.Store;
import dev.podsim.measure.Sampler;
import dev.podsim.workload.Machine;

/** Adds the nodes, the databases and the queues to what is sampled. */
final class ClusterSeries {
    private ClusterSeries() {}

    /** It is t=0. */
    static Sampler follow(Cluster cluster) {
        Store<Node> nodes = cluster.api.store(Node.KIND);
        Sampler sampler = new Sampler(
                cluster.meters, nodes.size() + cluster.api.store(Pod.KIND).size());
        nodes.list().forEach(node -> follow(cluster.kubelets.machine(node), sampler));
        nodes.observe((before, after) -> {
            if (before == null && after != null) {
                follow(cluster.kubelets.machine(after), sampler);
            }
        });
        sampler.gauge("nodes", nodes::size);
        cluster.runtime
                .databases()
                .forEach((name, database) ->
                        sampler.gauge("databases/" + name + "/connections", database.connections()::value));
        cluster.runtime.queues().forEach((name, queue) -> sampler.gauge("queues/" + name + "/lag", queue.lag()::value));
        return sampler;
    }

    private static void follow(Machine machine, Sampler sampler) {
        sampler.rate("nodes/" + machine.name() + "/cpu", machine.cpu()::usedNanos);
        sampler.gauge("nodes/" + machine.name() + "/memoryBytes", machine.memory()::workingSet);
    }
}
