package dev.podsim.benchmarks;

import dev.podsim.Scenario;
import dev.podsim.api.core.Service;
import dev.podsim.api.meta.ObjectKey;
import dev.podsim.builder.ServiceBuilder;
import dev.podsim.controller.ControllerContext;
import dev.podsim.controller.Next;
import dev.podsim.controller.Reconciler;
import java.util.Map;

/** An example to copy: a reconciler of one's own, which puts back a label that is taken away before each sync. */
public class OwnReconcilerBenchmark extends ReconcilerBenchmark {
    @Override
    protected Scenario.Builder given() {
        return Scenario.named("labels").apply(ServiceBuilder.named("web").port(80, 8080));
    }

    @Override
    protected Reconciler reconciler(ControllerContext context) {
        context.watch(Service.KIND);
        return key -> {
            label(context, key, Map.of("team", "shop"));
            return Next.DONE;
        };
    }

    @Override
    protected ObjectKey key() {
        return ObjectKey.parse("web");
    }

    @Override
    protected void disturb(ControllerContext context) {
        label(context, key(), Map.of());
    }

    private static void label(ControllerContext context, ObjectKey key, Map<String, String> labels) {
        Service service = context.store(Service.KIND).get(key);
        if (service != null) {
            context.client().update(service.withMetadata(service.metadata().withLabels(labels)));
        }
    }
}
