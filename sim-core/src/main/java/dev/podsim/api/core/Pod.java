package dev.podsim.api.core;

import dev.podsim.api.meta.ApiObject;
import dev.podsim.api.meta.Condition;
import dev.podsim.api.meta.Kind;
import dev.podsim.api.meta.ObjectMeta;
import dev.podsim.document.Mapping;
import dev.podsim.engine.Calendar;
import dev.podsim.engine.Durations;

/** A pod. {@code nodeName} is empty until it is bound. */
public record Pod(ObjectMeta metadata, PodSpec spec, String nodeName, PodStatus status) implements ApiObject {
    public static final Kind<Pod> KIND = new Kind<>("v1", "Pod", Kind.Scope.NAMESPACED, Pod.class, new PodCodec());

    /** A pod that has not been created yet. */
    public static Pod of(ObjectMeta metadata, PodSpec spec) {
        return new Pod(metadata, spec, spec.document().text("nodeName"), PodStatus.NEW);
    }

    @Override
    public Kind<Pod> kind() {
        return KIND;
    }

    @Override
    public Pod withMetadata(ObjectMeta metadata) {
        return new Pod(metadata, spec, nodeName, status);
    }

    public Pod withSpec(PodSpec spec) {
        return new Pod(metadata, spec, nodeName, status);
    }

    public Pod withNodeName(String nodeName) {
        return new Pod(metadata, spec, nodeName, status);
    }

    public Pod withStatus(PodStatus status) {
        return new Pod(metadata, spec, nodeName, status);
    }

    /** Whether it has a node, though it may not run there yet. */
    public boolean isBound() {
        return !nodeName.isEmpty();
    }

    /** Whether its Ready condition is true, which it can be while it terminates. */
    public boolean isReady() {
        return status.conditions().isTrue(PodStatus.READY);
    }

    /** Since when it has been Ready, to the second, or {@link Durations#NEVER}. */
    public long readySince() {
        Condition ready = status.conditions().find(PodStatus.READY);
        return ready != null && ready.isTrue() ? ready.lastTransitionTime() : Durations.NEVER;
    }

    /** Whether it has Succeeded or Failed. */
    public boolean isFinished() {
        return status.phase().isFinal();
    }

    /** Neither finished nor terminating: what a controller counts. */
    public boolean isActive() {
        return !isFinished() && !isTerminating();
    }

    @Override
    public Mapping content() {
        return Mapping.of("spec", isBound() ? spec.document().with("nodeName", nodeName) : spec.document());
    }

    @Override
    public Mapping statusDocument(Calendar calendar) {
        return status.toDocument(spec, calendar);
    }
}
