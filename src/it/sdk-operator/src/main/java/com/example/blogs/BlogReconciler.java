package com.example.blogs;

import io.fabric8.kubernetes.api.model.Condition;
import io.fabric8.kubernetes.api.model.ConditionBuilder;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.apps.DeploymentStatus;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import io.javaoperatorsdk.operator.api.reconciler.Workflow;
import io.javaoperatorsdk.operator.api.reconciler.dependent.Dependent;
import java.util.List;
import java.util.stream.Stream;

/** Keeps a Deployment for each Blog, and reports when that has rolled out. */
@Workflow(dependents = @Dependent(type = BlogDeployment.class))
public class BlogReconciler implements Reconciler<Blog> {
    @Override
    public UpdateControl<Blog> reconcile(Blog blog, Context<Blog> context) {
        boolean ready = context.getSecondaryResource(Deployment.class)
                .filter(BlogReconciler::hasRolledOut)
                .isPresent();
        Condition condition = new ConditionBuilder()
                .withType("Ready")
                .withStatus(ready ? "True" : "False")
                .withReason(ready ? "RolledOut" : "RollingOut")
                .withObservedGeneration(blog.getMetadata().getGeneration())
                .build();
        String served = blog.getStatus() == null ? "" : blog.getStatus().servedImage();
        Blog.Status status = new Blog.Status(ready ? blog.getSpec().image() : served, List.of(condition));
        if (status.equals(blog.getStatus())) {
            return UpdateControl.noUpdate();
        }
        Blog patch = new Blog();
        patch.getMetadata().setName(blog.getMetadata().getName());
        patch.getMetadata().setNamespace(blog.getMetadata().getNamespace());
        patch.setStatus(status);
        return UpdateControl.patchStatus(patch);
    }

    private static boolean hasRolledOut(Deployment deployment) {
        DeploymentStatus status = deployment.getStatus();
        return status != null
                && deployment.getMetadata().getGeneration().equals(status.getObservedGeneration())
                && Stream.of(status.getReplicas(), status.getUpdatedReplicas(), status.getAvailableReplicas())
                        .allMatch(deployment.getSpec().getReplicas()::equals);
    }
}
