package dev.podsim.api.core;

import dev.podsim.api.meta.Codec;
import dev.podsim.api.meta.ObjectMeta;
import dev.podsim.document.Field;
import dev.podsim.document.Mapping;

/** Decodes pods, and lets an update change only what Kubernetes does. */
final class PodCodec implements Codec<Pod> {
    @Override
    public Mapping withDefaults(Mapping manifest) {
        return manifest.editIfPresent("spec", spec -> PodDefaults.ofPod(PodDefaults.ofSpec(spec)));
    }

    @Override
    public Pod decode(ObjectMeta metadata, Field manifest) {
        return Pod.of(metadata, PodSpec.decodeOfPod(manifest.get("spec")));
    }

    @Override
    public Pod update(Pod current, Pod wanted, Field manifest) {
        Mapping before = current.content().mapping("spec");
        Mapping after = wanted.content().mapping("spec");
        if (!fixedPart(before).equals(fixedPart(after))
                || !after.sequence("tolerations")
                        .items()
                        .containsAll(before.sequence("tolerations").items())
                || !before.sequence("schedulingGates")
                        .items()
                        .containsAll(after.sequence("schedulingGates").items())) {
            manifest.get("spec")
                    .reject("pod updates may not change fields other than images, activeDeadlineSeconds and added"
                            + " tolerations. Delete the pod and create it again, or change its CPU and memory with"
                            + " kubectl patch --subresource resize");
        }
        return wanted.withStatus(current.status());
    }

    private static Mapping fixedPart(Mapping spec) {
        return PodDefaults.eachContainer(spec, container -> container.without("image"))
                .without("activeDeadlineSeconds", "tolerations", "schedulingGates");
    }
}
