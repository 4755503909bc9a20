package dev.podsim.kubectl;

import dev.podsim.api.Manifest;
import dev.podsim.api.core.LimitRange;
import dev.podsim.api.core.Namespace;
import dev.podsim.api.core.Pod;
import dev.podsim.api.core.ResourceQuota;
import dev.podsim.api.core.Taint;
import dev.podsim.api.meta.ApiObject;
import dev.podsim.api.scheduling.PriorityClass;
import dev.podsim.apiserver.patch.Merge;
import dev.podsim.document.Mapping;
import dev.podsim.document.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** {@code apply}, {@code create} and {@code replace}. */
final class ManifestVerbs {
    private static final String LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration";

    /** What kubectl keeps in an annotation, by the object's UID. */
    private final Map<Long, Mapping> lastApplied = new HashMap<>();

    void apply(Invocation call, List<Manifest> manifests) {
        call.each(prerequisitesFirst(manifests), manifest -> {
            ApiObject wanted = manifest.object();
            ApiObject current = call.api().store(wanted.kind()).get(wanted.key());
            if (current == null) {
                current = create(call, wanted);
            } else {
                Mapping previous = withAnnotations(lastApplied.getOrDefault(current.uid(), Mapping.EMPTY));
                Mapping merged = Merge.threeWay(current, withAnnotations(manifest.document()), previous);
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
            ApiObject current =
                    call.require(manifest.object().kind(), manifest.object().key());
            call.update(current, withAnnotations(manifest.document()));
            lastApplied.remove(current.uid());
            call.print(current, "replaced");
        });
    }

    /** Without a dump's record of what was applied, but with a map of annotations, as whatever was applied has. */
    static Mapping withAnnotations(Mapping manifest) {
        return manifest.edit(
                "metadata",
                metadata -> metadata.with(
                        "annotations", metadata.mapping("annotations").without(LAST_APPLIED)));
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
        List<Manifest> ordered = new ArrayList<>(manifests);
        ordered.sort(Comparator.comparingInt(manifest -> turnOf(manifest.object())));
        return ordered;
    }

    /** Namespaces come first, and then what admission reads. */
    private static int turnOf(ApiObject object) {
        if (object instanceof Namespace) {
            return 0;
        }
        return object instanceof PriorityClass || object instanceof LimitRange || object instanceof ResourceQuota
                ? 1
                : 2;
    }

    /** A manifest's tolerations replace a pod's, and admission then puts the default ones back. */
    private static Mapping readmitted(Pod pod, Mapping merged) {
        List<Value> tolerations =
                new ArrayList<>(merged.mapping("spec").sequence("tolerations").items());
        for (Mapping toleration : pod.spec().document().sequence("tolerations").mappings()) {
            String key = toleration.text("key");
            if ((key.equals(Taint.NOT_READY) || key.equals(Taint.UNREACHABLE)) && !tolerations.contains(toleration)) {
                tolerations.add(toleration);
            }
        }
        return merged.edit("spec", spec -> spec.with("tolerations", tolerations));
    }
}
