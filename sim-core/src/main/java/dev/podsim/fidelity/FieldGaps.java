package dev.podsim.fidelity;

import dev.podsim.api.core.PersistentVolumeClaim;
import dev.podsim.api.meta.ApiObject;
import dev.podsim.document.Field;
import dev.podsim.document.Problems;
import dev.podsim.document.Sequence;
import dev.podsim.document.Value;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BiPredicate;
import java.util.regex.Pattern;

/** The fields of modelled kinds that the model does not use. */
final class FieldGaps {
    private static final String NO_MESH = "no proxy is injected";
    private static final String USE_V2 = "only the spec counts. Write it there, in autoscaling/v2";
    private static final String FIRST_CONSUMER = "a volume is made in the zone of the first pod that uses it";
    private static final String ANY_POD = "traffic goes to any ready pod";
    private static final String NO_VOLUME = "the volume is there at once, on any node";

    private static final Set<String> MESH_SWITCHES = Set.of(
            "istio-injection",
            "istio.io/rev",
            "istio.io/dataplane-mode",
            "sidecar.istio.io/inject",
            "linkerd.io/inject",
            "kuma.io/sidecar-injection",
            "consul.hashicorp.com/connect-inject",
            "appmesh.k8s.aws/sidecarInjectorWebhook",
            "dapr.io/enabled",
            "vault.hashicorp.com/agent-inject");
    private static final List<String> OFF = List.of("false", "disabled", "none");

    private static final List<Gap> MESH = List.of(
            Gap.when("metadata labels *", FieldGaps::injects, NO_MESH),
            Gap.when("metadata annotations *", FieldGaps::injects, NO_MESH));

    /** From a Pod or a template. */
    private static final List<Gap> POD = List.of(
            Gap.of("spec hostNetwork", "the pod has a network of its own"),
            Gap.unless("spec schedulerName", List.of("default-scheduler"), "the default scheduler places it"),
            Gap.of("spec runtimeClassName", "the class adds no overhead and no node selector"),
            Gap.of("spec readinessGates", "the gates are taken as true"),
            Gap.of("spec resources limits", "only the containers' own limits hold"),
            Gap.of("spec resourceClaims", "the devices are there at once, on any node"),
            Gap.of("spec volumes * ephemeral", NO_VOLUME),
            otherResources("initContainers", "requests"),
            otherResources("initContainers", "limits"),
            otherResources("containers", "requests"),
            otherResources("containers", "limits"));

    private static final List<Gap> SERVICE = List.of(
            Gap.unless(
                    "metadata annotations service.kubernetes.io/topology-mode",
                    List.of("Disabled", "disabled"),
                    ANY_POD),
            Gap.unless(
                    "metadata annotations service.kubernetes.io/topology-aware-hints",
                    List.of("Disabled", "disabled"),
                    ANY_POD));

    /** The annotations of ingress-nginx that decide which requests get through, or to which pod, and are not read. */
    private static final Pattern NGINX_LEFT_OUT = Pattern.compile("nginx\\.ingress\\.kubernetes\\.io/(limit-.*|auth-.*"
            + "|affinity|upstream-hash-by|load-balance|default-backend|custom-http-errors|mirror-target|canary-by-.*"
            + "|.*-snippet|.*-source-range)");

    private static final List<Gap> INGRESS = List.of(Gap.when(
            "metadata annotations *",
            (key, value) -> NGINX_LEFT_OUT.matcher(key).matches(),
            "the ingress ignores it"));

    private static final List<Gap> HTTP_ROUTE = List.of(
            Gap.when("spec parentRefs * kind", is("Service"), "calls to the Service do not follow this route"),
            Gap.of("spec rules * retry", "it retries as ingress-nginx does"),
            Gap.of("spec rules * sessionPersistence", ANY_POD));

    private static final List<Gap> STORAGE_CLASS = List.of(
            Gap.when("volumeBindingMode", is("Immediate"), FIRST_CONSUMER),
            Gap.of("allowedTopologies", FIRST_CONSUMER));

    private static final Gap MANAGED_BY =
            Gap.unless("spec managedBy", List.of("kubernetes.io/job-controller"), "the Job gets no pods");

    private static final List<Gap> AUTOSCALER = List.of(
            Gap.of("spec behavior * tolerance", "it is 10%, as in Kubernetes 1.34 without a feature gate"),
            Gap.of("metadata annotations autoscaling.alpha.kubernetes.io/metrics", USE_V2),
            Gap.of("metadata annotations autoscaling.alpha.kubernetes.io/behavior", USE_V2));

    /** Those that the simulated controllers remove. */
    private static final Set<String> OWN_FINALIZERS =
            Set.of(PersistentVolumeClaim.PROTECTION, "foregroundDeletion", "orphan");

    private static final Gap FINALIZERS = Gap.when(
            "metadata finalizers",
            (key, value) -> value instanceof Sequence names
                    && !names.items().stream().map(Value::toString).allMatch(OWN_FINALIZERS::contains),
            "no controller removes them");

    private FieldGaps() {}

    /** Reports the path and the effect of each such field of the object. */
    static void find(ApiObject object, BiConsumer<String, String> found) {
        Field root = Field.root(object.toManifest(), "", new Problems());
        switch (object.kind().name()) {
            case "Pod" -> findInPod(root, found);
            case "Deployment", "ReplicaSet", "ReplicationController", "StatefulSet", "DaemonSet" ->
                findInPod(root.get("spec").get("template"), found);
            case "Job" -> findInJob(root, found);
            case "CronJob" -> findInJob(root.get("spec").get("jobTemplate"), found);
            case "StorageClass" -> STORAGE_CLASS.forEach(gap -> gap.find(root, found));
            case "Ingress" -> INGRESS.forEach(gap -> gap.find(root, found));
            case "HTTPRoute" -> HTTP_ROUTE.forEach(gap -> gap.find(root, found));
            case "Service" -> SERVICE.forEach(gap -> gap.find(root, found));
            case "Namespace" -> MESH.forEach(gap -> gap.find(root, found));
            case "HorizontalPodAutoscaler" -> AUTOSCALER.forEach(gap -> gap.find(root, found));
            default -> {}
        }
        FINALIZERS.find(root, found);
    }

    private static void findInJob(Field job, BiConsumer<String, String> found) {
        MANAGED_BY.find(job, found);
        findInPod(job.get("spec").get("template"), found);
    }

    private static void findInPod(Field pod, BiConsumer<String, String> found) {
        MESH.forEach(gap -> gap.find(pod, found));
        POD.forEach(gap -> gap.find(pod, found));
    }

    private static boolean injects(String key, Value value) {
        return MESH_SWITCHES.contains(key) && !OFF.contains(value.toString());
    }

    private static BiPredicate<String, Value> is(String text) {
        return (key, value) -> value.toString().equals(text);
    }

    private static Gap otherResources(String containers, String list) {
        return Gap.when(
                "spec " + containers + " * resources " + list + " *",
                (resource, amount) -> !resource.equals("cpu") && !resource.equals("memory"),
                "every node has enough of it");
    }
}
