package com.example.sites;

import dev.podsim.api.apps.Deployment;
import dev.podsim.api.core.Probe;
import dev.podsim.api.core.Service;
import dev.podsim.api.meta.Kind;
import dev.podsim.api.meta.ObjectKey;
import dev.podsim.api.meta.Unstructured;
import dev.podsim.builder.ContainerBuilder;
import dev.podsim.builder.DeploymentBuilder;
import dev.podsim.builder.ServiceBuilder;
import dev.podsim.controller.Client;
import dev.podsim.controller.ControllerContext;
import dev.podsim.controller.Next;
import dev.podsim.controller.Reconciler;
import dev.podsim.document.Mapping;

/** Keeps a Deployment and a Service for each Site, and reports how many of its pods are Ready. */
public final class SiteOperator implements Reconciler {
    static final Kind<Unstructured> SITE = Unstructured.kind("example.com/v1", "Site", Kind.Scope.NAMESPACED);

    private final ControllerContext context;

    public SiteOperator(ControllerContext context) {
        this.context = context;
        context.watch(SITE);
        context.watchOwned(Deployment.KIND, SITE);
        context.watchOwned(Service.KIND, SITE);
    }

    @Override
    public Next reconcile(ObjectKey key) {
        Unstructured site = context.store(SITE).get(key);
        if (site != null) {
            Client client = context.client();
            client.applyOwned(site, deployment(key.name(), site.spec()));
            client.applyOwned(site, ServiceBuilder.named(key.name()).port(80, 8080));
            Deployment seen = context.store(Deployment.KIND).get(key);
            int ready = seen == null ? 0 : seen.readyReplicas();
            client.updateStatus(site.withStatus(Mapping.of("ready", ready)));
        }
        return Next.DONE;
    }

    private static DeploymentBuilder deployment(String name, Mapping spec) {
        return DeploymentBuilder.named(name)
                .replicas(spec.text("size").equals("large") ? 6 : 2)
                .rollingUpdate(1, 0)
                .container(ContainerBuilder.of("server", "sites/server:" + spec.text("version"))
                        .port(8080)
                        .probe(Probe.Type.Readiness, "/ready", 8080, 2)
                        .preStopSleep(5));
    }
}
