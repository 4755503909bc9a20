package dev.podsim.kubectl;

import dev.podsim.api.meta.ApiObject;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import dev.podsim.api.Manifest;
import java.util.Map;
import dev.podsim.document.Mapping;
import dev.podsim.api.core.Namespace;
import dev.podsim.api.core.Pod;
import dev.podsim.api.scheduling.PriorityClass;
import dev.podsim.api.core.Taint;
import java.util.TreeMap;
import dev.podsim.document.Value;

/** {@code apply}, {@code create} and {@code replace}. */
final class ManifestVerbs {
    static final String LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration";

    /** What kubectl keeps in an annotation, by the object's UID. */
    private final Map<Long, Mapping> lastApplied = new HashMap<>();

    void apply(Invocation call, List<Manifest> manifests) {
        call.each(prerequisitesFirst(manifests), manifest -> {
            ApiObject wanted = manifest.object();
            ApiObject current = call.api().store(wanted.kind()).get(wanted.key());
            if (current == null) {
                current = create(call, wanted);
            } else {
                Mapping previous = authored(lastApplied.getOrDefault(current.uid(), Mapping.EMPTY));
                Mapping merged = Merge.threeWay(current, authored(manifest.document()), previous);
                boolean changed = call.update(current, current instanceof Pod pod ? readmitted(pod, merged) : merged);
                call.print(current, changed ? "configured" : "unchanged");
            }
            lastApplied.put(current.uid(), manifest.document());
        });
    }

    void create(Invocation call, List<Manifest> manifests) {
        call.each(prerequisitesFirst(manifests), manifest -> create(call, manifest.object()));
    }

    void replace(Invocation call, List<Manifest> manifests) {
        call.each(manifests, manifest -> {
            ApiObject current = call.require(manifest.object().kind(), manifest.object().key());
            call.update(current, authored(manifest.document()));
            lastApplied.remove(current.uid());
            call.print(current, "replaced");
        });
    }

    /** With a map of annotations, if only an empty one: in a cluster, whatever was applied has one. */
    static Mapping withAnnotations(Mapping manifest) {
        return manifest.edit(
                "metadata", metadata -> metadata.with("annotations", metadata.mapping("annotations").without(LAST_APPLIED)));
    }

    private static ApiObject create(Invocation call, ApiObject object) {
        if (!object.metadata().annotations().containsKey(LAST_APPLIED)) {
            return call.create(object, "created");
        }
        Map<String, String> annotations = new TreeMap<>(object.metadata().annotations());
        annotations.remove(LAST_APPLIED);
        return call.create(object.withMetadata(object.metadata().withAnnotations(annotations)), "created");
    }

    private static List<Manifest> prerequisitesFirst(List<Manifest> manifests) {
        List<Manifest> ordered = new ArrayList<>(manifests.size());
        List<Manifest> rest = new ArrayList<>();
        for (Manifest manifest : manifests) {
            ApiObject object = manifest.object();
            (object instanceof Namespace || object instanceof PriorityClass ? ordered : rest).add(manifest);
        }
        ordered.addAll(rest);
        return ordered;
    }

    /** Without what a server wrote into a dump. */
    private static Mapping authored(Mapping document) {
        return withAnnotations(document.without("status"))
                .edit(
                        "metadata",
                        metadata -> metadata.without(
                                "uid",
                                "resourceVersion",
                                "generation",
                                "creationTimestamp",
                                "deletionTimestamp",
                                "deletionGracePeriodSeconds",
                                "managedFields",
                                "selfLink"));
    }

    /** A manifest's tolerations replace a pod's, and admission then puts the default ones back. */
    private static Mapping readmitted(Pod pod, Mapping merged) {
        List<Value> tolerations = new ArrayList<>(merged.mapping("spec").sequence("tolerations").items());
        for (Mapping toleration : pod.spec().document().sequence("tolerations").mappings()) {
            String key = toleration.text("key");
            if ((key.equals(Taint.NOT_READY) || key.equals(Taint.UNREACHABLE)) && !tolerations.contains(toleration)) {
                tolerations.add(toleration);
            }
        }
        return merged.edit("spec", spec -> spec.with("tolerations", tolerations));
    }
}
