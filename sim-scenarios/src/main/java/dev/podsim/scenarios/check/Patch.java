package dev.podsim.scenarios.check;

import dev.podsim.api.Manifest;
import dev.podsim.api.keda.ScaledObject;
import dev.podsim.document.Mapping;
import dev.podsim.document.Sequence;
import dev.podsim.document.Source;
import dev.podsim.document.Value;
import dev.podsim.kubectl.Merge;
import java.util.Optional;

/** A strategic merge patch of one object, or the manifest of a new one. */
record Patch(String object, Mapping document, boolean creates) {
    static Patch of(Manifest target, Mapping spec) {
        return new Patch(Subject.nameOf(target.object()), Mapping.of("spec", spec), false);
    }

    static Patch creating(Mapping manifest) {
        return new Patch(Subject.nameOf(Manifest.of(manifest).object()), manifest, true);
    }

    Manifest applyTo(Manifest manifest) {
        if (manifest.object() instanceof ScaledObject) {
            // A custom kind has no schema for a strategic merge.
            return Manifest.of(manifest.document().mergedWith(document));
        }
        return Manifest.of(Merge.intoManifest(manifest, document));
    }

    /** The line of a manifest that is nearest to what the patch changes first. */
    Source placeIn(Mapping manifest) {
        return placeIn(manifest, document, manifest.source());
    }

    private static Source placeIn(Value written, Value patch, Source above) {
        Source here = written.source().or(above);
        if (written instanceof Mapping mapping && patch instanceof Mapping changes) {
            return changes.entries().entrySet().stream()
                    .filter(entry -> !entry.getKey().equals("name"))
                    .findFirst()
                    .flatMap(entry -> Optional.ofNullable(mapping.get(entry.getKey()))
                            .map(inner -> placeIn(inner, entry.getValue(), here)))
                    .orElse(here);
        }
        if (written instanceof Sequence items && patch instanceof Sequence changes) {
            for (Mapping change : changes.mappings()) {
                for (Mapping item : items.mappings()) {
                    if (item.text("name").equals(change.text("name"))) {
                        return placeIn(item, change, here);
                    }
                }
            }
        }
        return here;
    }
}
