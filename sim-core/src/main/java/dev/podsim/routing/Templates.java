package dev.podsim.routing;

import dev.podsim.api.apps.Workload;
import dev.podsim.api.meta.ApiObject;
import dev.podsim.api.meta.Label;
import dev.podsim.api.meta.Selector;
import dev.podsim.apiserver.ApiServer;
import dev.podsim.apiserver.Index;
import dev.podsim.apiserver.Store;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds the workloads whose pods a Service may select, without reading the others. */
final class Templates {
    private final ApiServer api;
    private final Map<Store<?>, Index<Label, ?>> indexes = new HashMap<>();

    Templates(ApiServer api) {
        this.api = api;
    }

    /** Those whose template has the rarest of the selector's labels: kind by kind, and oldest first. */
    List<ApiObject> candidates(String namespace, Selector selector) {
        List<ApiObject> found = new ArrayList<>();
        for (Store<?> store : api.stores()) {
            if (store.kind().isA(Workload.class)) {
                Index<Label, ?> index = indexes.computeIfAbsent(store, Templates::index);
                found.addAll(index.get(Label.rarest(namespace, selector, index::count)));
            }
        }
        return found;
    }

    private static Index<Label, ?> index(Store<?> workloads) {
        return workloads.index(
                object -> Label.carried(
                        object.namespace(),
                        ((Workload) object).spec().template().labels()),
                label -> label);
    }
}
