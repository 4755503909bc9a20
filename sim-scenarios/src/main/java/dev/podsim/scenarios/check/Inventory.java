package dev.podsim.scenarios.check;

import dev.podsim.api.Manifest;
import dev.podsim.api.apps.Workload;
import dev.podsim.api.autoscaling.HorizontalPodAutoscaler;
import dev.podsim.api.core.ConfigMap;
import dev.podsim.api.core.LimitRange;
import dev.podsim.api.core.PersistentVolumeClaim;
import dev.podsim.api.core.Pod;
import dev.podsim.api.core.PodSource;
import dev.podsim.api.core.ResourceQuota;
import dev.podsim.api.core.RestartPolicy;
import dev.podsim.api.core.Service;
import dev.podsim.api.keda.ScaledObject;
import dev.podsim.api.meta.ApiObject;
import dev.podsim.api.meta.Selector;
import dev.podsim.api.policy.PodDisruptionBudget;
import dev.podsim.api.scheduling.PriorityClass;
import dev.podsim.document.Mapping;
import dev.podsim.document.Sequence;
import dev.podsim.document.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sorts manifests into workloads, each with the few other objects that decide how it fares. */
final class Inventory {
    /** A scrape that fails is made again, so these take no traffic worth drilling. */
    private static final Pattern MONITORING = Pattern.compile("(^|-)(metrics?|telemetry|monitoring|exporter|prom)$");

    private final Map<String, List<Manifest>> byNamespace = new HashMap<>();
    private final Map<String, List<Workload>> workloads = new HashMap<>();
    private final List<Subject> subjects = new ArrayList<>();
    private final List<Note> notes = new ArrayList<>();

    Inventory(List<Manifest> manifests) {
        Map<String, Manifest> distinct = new LinkedHashMap<>();
        manifests.forEach(manifest -> distinct.put(Subject.nameOf(manifest.object()), manifest));
        for (Manifest manifest : distinct.values()) {
            ApiObject object = manifest.object();
            if (object instanceof Workload workload) {
                workloads
                        .computeIfAbsent(object.namespace(), key -> new ArrayList<>())
                        .add(workload);
            } else {
                byNamespace
                        .computeIfAbsent(object.namespace(), key -> new ArrayList<>())
                        .add(manifest);
            }
        }
        for (Manifest manifest : distinct.values()) {
            if (manifest.object() instanceof Workload workload) {
                subjects.add(subjectOf(manifest, workload));
            } else if (manifest.object() instanceof Pod pod && pod.spec().restartPolicy() == RestartPolicy.Always) {
                warn(
                        manifest,
                        DeletedPodDrill.NAME,
                        "Not drilled: nothing replaces a bare pod once it is deleted. Make it a Deployment.");
            } else if (manifest.object() instanceof Service service && selectsNothing(service)) {
                warn(
                        manifest,
                        "",
                        "It selects no pod of these manifests. Unless its pods come from elsewhere, every request to it fails.");
            }
        }
    }

    List<Subject> subjects() {
        return subjects;
    }

    /** Of the objects that no drill reaches. */
    List<Note> notes() {
        return notes;
    }

    private void warn(Manifest manifest, String drill, String text) {
        notes.add(new Note(
                Subject.nameOf(manifest.object()),
                drill,
                text,
                Note.Level.WARNING,
                manifest.document().source()));
    }

    private boolean selectsNothing(Service service) {
        Selector selector = service.selector();
        return selector != null
                && service.ports().stream().anyMatch(port -> isForClients(service, port))
                && Stream.<ApiObject>concat(
                                workloads.getOrDefault(service.namespace(), List.of()).stream(),
                                byNamespace.getOrDefault(service.namespace(), List.of()).stream()
                                        .map(Manifest::object))
                        .noneMatch(object -> object instanceof PodSource source
                                ? selector.matches(source.template().labels())
                                : object instanceof Pod && selector.matches(object.labels()));
    }

    private Subject subjectOf(Manifest manifest, Workload workload) {
        List<Manifest> neighbours = byNamespace.getOrDefault(workload.namespace(), List.of());
        Set<String> named = new HashSet<>();
        collectNames(workload.template().spec().document(), named);
        List<Manifest> companions = Stream.concat(byNamespace.getOrDefault("", List.of()).stream(), neighbours.stream())
                .filter(each -> accompanies(each.object(), workload, named))
                .toList();
        boolean sharesBudget = companions.stream()
                .anyMatch(each -> each.object() instanceof PodDisruptionBudget budget
                        && selectsAnother(budget.selector(), workload));
        return new Subject(
                manifest,
                companions,
                entranceOf(workload, neighbours),
                sharesBudget,
                selectsAnother(workload.spec().selector(), workload) ? null : freeBudgetName(workload, neighbours));
    }

    private static boolean accompanies(ApiObject object, Workload workload, Set<String> named) {
        if (object instanceof PodDisruptionBudget budget) {
            return budget.selects(workload.template().labels());
        }
        if (object instanceof HorizontalPodAutoscaler || object instanceof ScaledObject) {
            return Subject.asAutoscaler(object).target().equals(HorizontalPodAutoscaler.ScaleTarget.of(workload));
        }
        if (object instanceof PersistentVolumeClaim || object instanceof PriorityClass || object instanceof ConfigMap) {
            return named.contains(object.name());
        }
        return object instanceof LimitRange || object instanceof ResourceQuota;
    }

    private static void collectNames(Value value, Set<String> names) {
        if (value instanceof Mapping mapping) {
            mapping.entries().values().forEach(inner -> collectNames(inner, names));
        } else if (value instanceof Sequence sequence) {
            sequence.items().forEach(inner -> collectNames(inner, names));
        } else {
            names.add(value.toString());
        }
    }

    /** The ports through which clients reach it: those of Services that it has to itself come first. */
    private List<Subject.Entrance> entranceOf(Workload workload, List<Manifest> neighbours) {
        List<Subject.Entrance> entrances = new ArrayList<>();
        for (Manifest manifest : neighbours) {
            if (manifest.object() instanceof Service service
                    && service.selector() != null
                    && service.selector().matches(workload.template().labels())) {
                List<Workload> others = othersSelected(service.selector(), workload);
                service.ports().stream()
                        .filter(port -> port.protocol().equals("TCP"))
                        .forEach(port -> entrances.add(new Subject.Entrance(
                                manifest,
                                port,
                                !others.isEmpty(),
                                isForClients(service, port),
                                others.stream()
                                        .anyMatch(
                                                other -> other.template().spec().resolve(port) > 0))));
            }
        }
        entrances.sort(Comparator.comparing(Subject.Entrance::shared));
        return List.copyOf(entrances);
    }

    /** The clients of a headless Service choose their pods, and cope with their loss, themselves. */
    private static boolean isForClients(Service service, Service.Port port) {
        return !service.isHeadless()
                && !service.isExternalName()
                && !service.publishNotReadyAddresses()
                && Stream.of(service.name(), port.name(), port.targetPort().name())
                        .noneMatch(name -> MONITORING.matcher(name).find());
    }

    private boolean selectsAnother(@Nullable Selector selector, Workload workload) {
        return selector != null && !othersSelected(selector, workload).isEmpty();
    }

    private List<Workload> othersSelected(Selector selector, Workload workload) {
        return workloads.getOrDefault(workload.namespace(), List.of()).stream()
                .filter(other -> selector.matches(other.template().labels())
                        && !(other.name().equals(workload.name())
                                && other.kind().equals(workload.kind()))
                        && other.spec().replicas() > 0)
                .toList();
    }

    private String freeBudgetName(Workload workload, List<Manifest> neighbours) {
        Stream<ApiObject> rivals = Stream.concat(
                neighbours.stream()
                        .map(Manifest::object)
                        .filter(other -> other.kind().name().equals(PodDisruptionBudget.KIND.name())),
                workloads.getOrDefault(workload.namespace(), List.of()).stream()
                        .filter(other -> !other.kind().equals(workload.kind())));
        return rivals.anyMatch(other -> other.name().equals(workload.name()))
                ? workload.name() + "-" + workload.kind().name().toLowerCase(Locale.ROOT)
                : workload.name();
    }
}
