package dev.podsim.scheduler;

import dev.podsim.api.core.Namespace;
import dev.podsim.api.meta.ObjectKey;
import dev.podsim.api.meta.Selector;
import dev.podsim.apiserver.Store;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Chooses pods by their labels, within the namespaces that are either listed or selected. */
record PodQuery(
        Selector labels, List<String> namespaces, @Nullable Selector namespaceSelector) {
    static PodQuery within(String namespace, Selector labels) {
        return new PodQuery(labels, List.of(namespace), null);
    }

    boolean matches(PodShape pod, Store<Namespace> known) {
        return labels.matches(pod.labels()) && looksIn(pod.namespace(), known);
    }

    private boolean looksIn(String name, Store<Namespace> known) {
        if (namespaces.contains(name)) {
            return true;
        }
        if (namespaceSelector == null) {
            return false;
        }
        Namespace namespace = known.get(ObjectKey.clusterScoped(name));
        return namespaceSelector.matches(namespace == null ? Map.of() : namespace.labels());
    }
}
