package dev.podsim.controller.manager;

import dev.podsim.apiserver.ApiServer;
import dev.podsim.controller.Controller;
import dev.podsim.controller.ControllerContext;
import dev.podsim.controller.Reconciler;
import dev.podsim.controller.deployment.DeploymentController;
import dev.podsim.controller.endpointslice.EndpointSliceController;
import dev.podsim.controller.garbagecollector.GarbageCollector;
import dev.podsim.controller.garbagecollector.NamespaceController;
import dev.podsim.controller.nodelifecycle.TaintByConditionController;
import dev.podsim.controller.podautoscaler.HorizontalController;
import dev.podsim.controller.podautoscaler.MetricsClient;
import dev.podsim.controller.replicaset.ReplicaSetController;
import dev.podsim.engine.Calendar;
import dev.podsim.engine.EventQueue;
import dev.podsim.engine.Seed;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** The kube-controller-manager: every built-in controller, under its real name. */
public final class ControllerManager {
    private ControllerManager() {}

    /** Starts them all. They hear only of changes from now on. */
    public static void start(ApiServer api, EventQueue queue, Calendar calendar, Seed seed, MetricsClient metrics) {
        BiConsumer<String, Function<ControllerContext, Reconciler>> starter =
                (name, factory) -> Controller.start(name, factory, api, queue, calendar, seed);
        starter.accept("deployment-controller", DeploymentController::new);
        starter.accept("replicaset-controller", ReplicaSetController::new);
        starter.accept("endpoint-slice-controller", EndpointSliceController::new);
        starter.accept("horizontal-pod-autoscaler", context -> new HorizontalController(context, metrics));
        starter.accept("garbage-collector-controller", GarbageCollector::new);
        starter.accept("namespace-controller", NamespaceController::new);
        starter.accept("node-controller", TaintByConditionController::new);
    }
}
