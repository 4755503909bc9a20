package com.example.blogs;

import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.apps.DeploymentBuilder;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.processing.dependent.kubernetes.CRUDKubernetesDependentResource;
import java.util.Map;

/** Replaces one pod at a time. */
public class BlogDeployment extends CRUDKubernetesDependentResource<Deployment, Blog> {
    @Override
    protected Deployment desired(Blog blog, Context<Blog> context) {
        Map<String, String> labels = Map.of("app", blog.getMetadata().getName());
        return new DeploymentBuilder()
                .withNewMetadata()
                .withName(blog.getMetadata().getName())
                .withNamespace(blog.getMetadata().getNamespace())
                .endMetadata()
                .withNewSpec()
                .withReplicas(blog.getSpec().replicas())
                .withNewSelector()
                .withMatchLabels(labels)
                .endSelector()
                .withNewStrategy()
                .withNewRollingUpdate()
                .withNewMaxSurge(1)
                .withNewMaxUnavailable(0)
                .endRollingUpdate()
                .endStrategy()
                .withNewTemplate()
                .withNewMetadata()
                .withLabels(labels)
                .endMetadata()
                .withNewSpec()
                .addNewContainer()
                .withName("app")
                .withImage(blog.getSpec().image())
                .withNewReadinessProbe()
                .withNewTcpSocket()
                .withNewPort(8080)
                .endTcpSocket()
                .endReadinessProbe()
                .endContainer()
                .endSpec()
                .endTemplate()
                .endSpec()
                .build();
    }
}
