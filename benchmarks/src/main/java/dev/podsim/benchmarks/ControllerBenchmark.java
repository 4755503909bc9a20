package dev.podsim.benchmarks;

import dev.podsim.Scenario;
import dev.podsim.api.apps.DaemonSet;
import dev.podsim.api.apps.Deployment;
import dev.podsim.api.apps.ReplicaSet;
import dev.podsim.api.apps.ReplicationController;
import dev.podsim.api.apps.StatefulSet;
import dev.podsim.api.autoscaling.HorizontalPodAutoscaler;
import dev.podsim.api.batch.CronJob;
import dev.podsim.api.batch.Job;
import dev.podsim.api.core.Namespace;
import dev.podsim.api.core.Node;
import dev.podsim.api.core.PersistentVolumeClaim;
import dev.podsim.api.core.Pod;
import dev.podsim.api.core.ResourceQuota;
import dev.podsim.api.core.Service;
import dev.podsim.api.keda.ScaledObject;
import dev.podsim.api.meta.Kind;
import dev.podsim.api.meta.ObjectKey;
import dev.podsim.api.policy.PodDisruptionBudget;
import dev.podsim.builder.AppBuilder;
import dev.podsim.builder.NodesBuilder;
import dev.podsim.builder.QueueBuilder;
import dev.podsim.controller.AutoscalingPolicy;
import dev.podsim.controller.ControllerContext;
import dev.podsim.controller.Next;
import dev.podsim.controller.Reconciler;
import dev.podsim.controller.cronjob.CronJobController;
import dev.podsim.controller.daemon.DaemonSetController;
import dev.podsim.controller.deployment.DeploymentController;
import dev.podsim.controller.disruption.DisruptionController;
import dev.podsim.controller.endpointslice.EndpointSliceController;
import dev.podsim.controller.garbagecollector.GarbageCollector;
import dev.podsim.controller.garbagecollector.NamespaceController;
import dev.podsim.controller.job.JobController;
import dev.podsim.controller.job.TtlAfterFinishedController;
import dev.podsim.controller.keda.ScaledObjectController;
import dev.podsim.controller.nodelifecycle.NodeLifecycleController;
import dev.podsim.controller.nodelifecycle.PodGcController;
import dev.podsim.controller.nodelifecycle.TaintByConditionController;
import dev.podsim.controller.nodelifecycle.TaintEvictionController;
import dev.podsim.controller.podautoscaler.HorizontalController;
import dev.podsim.controller.replicaset.ReplicaSetController;
import dev.podsim.controller.replicaset.ReplicationManager;
import dev.podsim.controller.resourcequota.ResourceQuotaController;
import dev.podsim.controller.statefulset.StatefulSetController;
import dev.podsim.controller.volume.VolumeController;
import dev.podsim.scenarios.Manifests;
import java.util.function.Function;
import org.openjdk.jmh.annotations.Param;

/** One sync of each built-in controller that finds all in order, among 100 nodes and workloads of 100 pods. */
public class ControllerBenchmark extends ReconcilerBenchmark {
    /** A controller, and what it syncs. */
    @SuppressWarnings("ImmutableEnumChecker")
    public enum BuiltIn {
        DEPLOYMENT(DeploymentController::new, Deployment.KIND, "web"),
        REPLICA_SET(ReplicaSetController::new, ReplicaSet.KIND, "set"),
        REPLICATION_CONTROLLER(ReplicationManager::new, ReplicationController.KIND, "old"),
        STATEFUL_SET(StatefulSetController::new, StatefulSet.KIND, "db"),
        DAEMON_SET(DaemonSetController::new, DaemonSet.KIND, "agent"),
        JOB(JobController::new, Job.KIND, "batch"),
        CRON_JOB(CronJobController::new, CronJob.KIND, "nightly"),
        TTL_AFTER_FINISHED(TtlAfterFinishedController::new, Job.KIND, "batch"),
        ENDPOINT_SLICE(EndpointSliceController::new, Service.KIND, "web"),
        HORIZONTAL_POD_AUTOSCALER(
                context -> new HorizontalController(context, new FixedMetrics(), AutoscalingPolicy.STANDARD),
                HorizontalPodAutoscaler.KIND,
                "web"),
        SCALED_OBJECT(context -> new ScaledObjectController(context, new FixedMetrics()), ScaledObject.KIND, "db"),
        DISRUPTION(DisruptionController::new, PodDisruptionBudget.KIND, "web"),
        RESOURCE_QUOTA(ResourceQuotaController::new, ResourceQuota.KIND, "all"),
        VOLUME(VolumeController::new, PersistentVolumeClaim.KIND, "data"),
        GARBAGE_COLLECTOR(GarbageCollector::new, Pod.KIND, "db-0"),
        NAMESPACE(NamespaceController::new, Namespace.KIND, "/default"),
        NODE_LIFECYCLE(NodeLifecycleController::new, Node.KIND, "/worker-1"),
        TAINT_BY_CONDITION(TaintByConditionController::new, Node.KIND, "/worker-1"),
        TAINT_EVICTION(TaintEvictionController::new, Pod.KIND, "db-0"),
        POD_GC(PodGcController::new, Node.KIND, "/worker-1");

        final Function<ControllerContext, Reconciler> factory;
        final Kind<?> kind;
        final ObjectKey key;

        BuiltIn(Function<ControllerContext, Reconciler> factory, Kind<?> kind, String key) {
            this.factory = factory;
            this.kind = kind;
            this.key = ObjectKey.parse(key);
        }
    }

    @Param
    public BuiltIn controller;

    @Override
    protected Scenario.Builder given() {
        return Scenario.named("one-of-each")
                .nodes(NodesBuilder.of("worker", 100))
                .queue(QueueBuilder.named("orders").perSecond(1))
                .app(AppBuilder.ofWorkload("job/batch").set("exit.after", "30d"))
                .apply(Manifests.fromClasspath("one-of-each.yaml"));
    }

    /** A twin of the cluster's own controller. It only watches before t=0, so that the two do not compete. */
    @Override
    protected Reconciler reconciler(ControllerContext context) {
        Reconciler twin = controller.factory.apply(context);
        return key -> context.calendar().hasBegun() ? twin.reconcile(key) : Next.DONE;
    }

    @Override
    protected ObjectKey key() {
        return controller.key;
    }
}
