package dev.podsim.api.apps;

import dev.podsim.api.meta.ApiObject;
import dev.podsim.document.Mapping;

/** An object that keeps a number of pods of one template running. */
public interface Workload extends ApiObject {
    /** What all workloads' specs have. */
    WorkloadSpec spec();

    /** The same with another {@code spec.replicas}: the scale subresource. */
    Workload withReplicas(int replicas);

    /** How many of its pods are Ready, as its controller last reported. */
    int readyReplicas();

    /** How many of those have been Ready for minReadySeconds. */
    int availableReplicas();

    @Override
    default Mapping content() {
        return Mapping.of("spec", spec().document());
    }
}
