package dev.podsim.kubectl;

import dev.podsim.api.Kinds;
import dev.podsim.api.meta.Kind;
import dev.podsim.api.schema.Schema;
import dev.podsim.apiserver.ApiException;
import dev.podsim.apiserver.ApiServer;
import dev.podsim.apiserver.Store;
import dev.podsim.document.Suggestions;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A kind as a line names it. The usual kinds' plurals, short names and groups are spelled out to the singular, so that
 * {@code deploy} equals {@code deployments.apps}. Any other name is looked for among the cluster's kinds.
 */
public record ResourceType(String name) {
    private record Usual(Kind<?> kind, String shortName) {}

    private static final List<Usual> USUAL = List.of(
            usual("v1", "Pod", "po"),
            usual("v1", "Service", "svc"),
            usual("v1", "Node", "no"),
            usual("v1", "Namespace", "ns"),
            usual("v1", "ConfigMap", "cm"),
            usual("v1", "Secret", ""),
            usual("v1", "ServiceAccount", "sa"),
            usual("v1", "ReplicationController", "rc"),
            usual("v1", "PersistentVolume", "pv"),
            usual("v1", "PersistentVolumeClaim", "pvc"),
            usual("v1", "LimitRange", "limits"),
            usual("v1", "ResourceQuota", "quota"),
            usual("v1", "Event", "ev"),
            usual("v1", "Endpoints", "ep"),
            usual("apps/v1", "Deployment", "deploy"),
            usual("apps/v1", "ReplicaSet", "rs"),
            usual("apps/v1", "StatefulSet", "sts"),
            usual("apps/v1", "DaemonSet", "ds"),
            usual("apps/v1", "ControllerRevision", ""),
            usual("batch/v1", "Job", ""),
            usual("batch/v1", "CronJob", "cj"),
            usual("autoscaling/v2", "HorizontalPodAutoscaler", "hpa"),
            usual("policy/v1", "PodDisruptionBudget", "pdb"),
            usual("discovery.k8s.io/v1", "EndpointSlice", ""),
            usual("networking.k8s.io/v1", "Ingress", "ing"),
            usual("networking.k8s.io/v1", "NetworkPolicy", "netpol"),
            usual("scheduling.k8s.io/v1", "PriorityClass", "pc"),
            usual("storage.k8s.io/v1", "StorageClass", "sc"),
            usual("apiextensions.k8s.io/v1", "CustomResourceDefinition", "crd"));

    /** What kubectl's type {@code all} stands for. */
    private static final List<String> ALL = List.of("po", "rc", "svc", "ds", "deploy", "rs", "sts", "hpa", "cj", "job");

    public ResourceType {
        Line.require(
                name.matches("[A-Za-z][A-Za-z0-9.-]*"),
                "\"" + name + "\" is not a resource type. Write one such as deployment or pod");
        name = name.toLowerCase(Locale.ROOT);
        Kind<?> kind = usualKind(name);
        if (kind != null) {
            String version = versionIn(name, kind);
            name = version.equals(kind.apiVersion())
                    ? singular(kind)
                    : singular(kind) + name.substring(name.indexOf('.'));
        }
    }

    /** Reads {@code pods,services}. */
    static List<ResourceType> parseList(String text) {
        return Stream.of(text.split(",", -1))
                .flatMap(word -> word.equals("all") ? ALL.stream() : Stream.of(word))
                .map(ResourceType::new)
                .distinct()
                .toList();
    }

    /** As kubectl's output names a kind: {@code deployment.apps}. */
    static String qualified(Kind<?> kind) {
        return kind.group().isEmpty() ? singular(kind) : singular(kind) + "." + kind.group();
    }

    /**
     * The kind that it names in this cluster.
     *
     * @throws ApiException if there is none
     */
    Kind<?> resolve(ApiServer api) {
        Kind<?> usual = usualKind(name);
        if (usual != null) {
            return usual;
        }
        Set<String> known = new LinkedHashSet<>();
        USUAL.forEach(each -> known.add(singular(each.kind)));
        for (Store<?> store : api.stores()) {
            if (names(name, store.kind(), "")) {
                return store.kind();
            }
            known.add(singular(store.kind()));
        }
        throw new ApiException(
                "the server doesn't have a resource type \"" + name + "\". " + Suggestions.forName(name, known));
    }

    private static Usual usual(String apiVersion, String kind, String shortName) {
        return new Usual(Kinds.of(apiVersion, kind), shortName);
    }

    private static @Nullable Kind<?> usualKind(String name) {
        for (Usual each : USUAL) {
            if (names(name, each.kind, each.shortName)) {
                return each.kind;
            }
        }
        return null;
    }

    /** Whether the text is a name of the kind, alone or before {@code .group} or {@code .version.group}. */
    private static boolean names(String text, Kind<?> kind, String shortName) {
        String[] parts = text.split("\\.", 2);
        return (parts.length == 1 || parts[1].equals(kind.group()) || parts[1].equals(suffix(versionIn(text, kind))))
                && (parts[0].equals(singular(kind)) || parts[0].equals(shortName) || parts[0].equals(kind.plural()));
    }

    /** The apiVersion in which it names a kind: {@code autoscaling/v1} for {@code hpa.v1.autoscaling}. */
    String versionOf(Kind<?> kind) {
        return versionIn(name, kind);
    }

    private static String versionIn(String text, Kind<?> kind) {
        return Schema.apiVersionsOf(kind.name()).stream()
                .filter(version -> Kind.groupOf(version).equals(kind.group()) && text.endsWith("." + suffix(version)))
                .findFirst()
                .orElse(kind.apiVersion());
    }

    private static String suffix(String apiVersion) {
        return apiVersion.substring(apiVersion.indexOf('/') + 1) + "." + Kind.groupOf(apiVersion);
    }

    private static String singular(Kind<?> kind) {
        return kind.name().toLowerCase(Locale.ROOT);
    }

    @Override
    public String toString() {
        return name;
    }
}
