package dev.podsim.builder;

import dev.podsim.document.Mapping;
import java.util.Map;

/** A Deployment's manifest, for scenarios that have no files. */
public final class DeploymentBuilder extends DocumentBuilder<DeploymentBuilder> {
    private DeploymentBuilder(Mapping document) {
        super(document, DeploymentBuilder::new);
    }

    /** A Deployment whose pods have the label {@code app=name}. */
    public static DeploymentBuilder named(String name) {
        return new DeploymentBuilder(Mapping.of("apiVersion", "apps/v1", "kind", "Deployment"))
                .set("metadata.name", name)
                .set("spec.selector.matchLabels.app", name)
                .set("spec.template.metadata.labels.app", name);
    }

    /** How many pods it wants. */
    public DeploymentBuilder replicas(int replicas) {
        return set("spec.replicas", replicas);
    }

    /** How many pods a rollout may add, and how many it may lack. */
    public DeploymentBuilder rollingUpdate(int maxSurge, int maxUnavailable) {
        return set("spec.strategy.rollingUpdate", Map.of("maxSurge", maxSurge, "maxUnavailable", maxUnavailable));
    }

    /** One more container in its pods. */
    public DeploymentBuilder container(ContainerBuilder container) {
        return add("spec.template.spec.containers", container);
    }
}
