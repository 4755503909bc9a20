package dev.podsim.api.apps;

import dev.podsim.api.core.PodTemplate;
import dev.podsim.api.meta.Codec;
import dev.podsim.api.meta.IntOrPercent;
import dev.podsim.api.meta.ObjectMeta;
import dev.podsim.document.Field;
import dev.podsim.document.Mapping;

/** Decodes DaemonSets. */
final class DaemonSetCodec implements Codec<DaemonSet> {
    @Override
    public Mapping withDefaults(Mapping manifest) {
        return manifest.editIfPresent(
                "spec",
                spec -> spec.editIfPresent("template", PodTemplate::withDefaults)
                        .edit("updateStrategy", strategy -> WorkloadSpec.strategyWithDefaults(strategy, 1, 0))
                        .withDefault("revisionHistoryLimit", 10));
    }

    @Override
    public DaemonSet decode(ObjectMeta metadata, Field manifest) {
        Field spec = manifest.get("spec").required();
        Field strategy = spec.get("updateStrategy");
        Field surge = strategy.get("rollingUpdate").get("maxSurge");
        Field unavailable = strategy.get("rollingUpdate").get("maxUnavailable");
        DaemonSet.Rollout rollout = new DaemonSet.Rollout(
                strategy.get("type").oneOf("RollingUpdate", "OnDelete").equals("OnDelete"),
                IntOrPercent.decodeShare(surge),
                IntOrPercent.decodeShare(unavailable),
                spec.get("revisionHistoryLimit").count(0));
        boolean takesDown = rollout.maxUnavailable().value() > 0;
        if (rollout.surges() && takesDown) {
            surge.reject("may not be set when maxUnavailable is non-zero. Add maxUnavailable: 0");
        } else if (unavailable.isPresent() && !rollout.onDelete() && !rollout.surges() && !takesDown) {
            unavailable.reject("cannot be 0 when maxSurge is 0");
        }
        return new DaemonSet(metadata, WorkloadSpec.decode(spec), rollout, DaemonSet.Status.NEW);
    }

    @Override
    public DaemonSet update(DaemonSet current, DaemonSet wanted, Field manifest) {
        current.spec().checkUpdate(wanted.spec(), manifest.get("spec"));
        return wanted.withStatus(current.status());
    }
}
