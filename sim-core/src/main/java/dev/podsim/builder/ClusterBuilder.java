package dev.podsim.builder;

import dev.podsim.document.Mapping;
import dev.podsim.engine.Distribution;
import dev.podsim.spec.LoadBalancerLag;
import java.time.Duration;
import java.util.Map;

/** The {@code cluster} settings: its own delays. */
public final class ClusterBuilder extends DocumentBuilder<ClusterBuilder> {
    private ClusterBuilder(Mapping document) {
        super(document, ClusterBuilder::new);
    }

    /** All as in a default cluster. */
    public static ClusterBuilder defaults() {
        return new ClusterBuilder(Mapping.EMPTY);
    }

    /** Paid once per image and node. */
    public ClusterBuilder imagePull(Duration time) {
        return set("imagePull", time);
    }

    /** From a pod's binding to its first process, the pull aside. */
    public ClusterBuilder containerStart(Duration time) {
        return set("containerStart", time);
    }

    /** From a kube-proxy starting to apply a change to its rules being in force. */
    public ClusterBuilder endpointPropagation(Duration time) {
        return set("endpointPropagation", time);
    }

    /** The same, drawn for each node and change. */
    public ClusterBuilder endpointPropagation(Distribution time) {
        return set("endpointPropagation", time);
    }

    /** kube-proxy's rest after it has applied a change. */
    public ClusterBuilder minSyncPeriod(Duration time) {
        return set("minSyncPeriod", time);
    }

    /** One way, per hop. */
    public ClusterBuilder networkLatency(Duration time) {
        return set("networkLatency", time);
    }

    /** A Secret, ConfigMap, PriorityClass or claim that is absent holds its pod up, as in a cluster, instead of being taken to exist. */
    public ClusterBuilder blockOnMissingConfig() {
        return set("missingConfig", "block");
    }

    /** metrics-server's scrape interval. */
    public ClusterBuilder metricsResolution(Duration time) {
        return set("metricsResolution", time);
    }

    /** Where AWS's load balancers are in their reported range of lags. */
    public ClusterBuilder loadBalancerLag(LoadBalancerLag.End end) {
        return set("loadBalancerLag", end.name());
    }

    /** How long AWS's load balancers take to begin sending to a target, and to stop. */
    public ClusterBuilder loadBalancerLag(Duration register, Duration deregister) {
        return set("loadBalancerLag", Map.of("register", register, "deregister", deregister));
    }
}
