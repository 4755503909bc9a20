package dev.podsim.api.core;

import dev.podsim.api.meta.ApiObject;

/** An object from whose template pods are made. */
public interface PodSource extends ApiObject {
    PodTemplate template();
}
