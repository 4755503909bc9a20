package dev.podsim.scenarios;

import dev.podsim.api.meta.Kind;
import dev.podsim.document.Mapping;
import dev.podsim.document.Problem;
import dev.podsim.document.Scalar;
import dev.podsim.document.Sequence;
import dev.podsim.document.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Warns of what Kubernetes accepts, though it is hardly ever meant. */
final class Slips {
    private Slips() {}

    static void warnOf(List<Mapping> manifests, Consumer<Problem> warnings) {
        Map<String, Mapping> seen = new HashMap<>();
        for (Mapping manifest : manifests) {
            String name = manifest.mapping("metadata").text("name");
            String kind = manifest.text("kind");
            String key = Kind.groupOf(manifest.text("apiVersion")) + "/" + Documents.key(manifest, kind, name);
            Mapping earlier = name.isEmpty() ? null : seen.put(key, manifest);
            if (earlier != null && !earlier.equals(manifest)) {
                warnings.accept(new Problem(
                        manifest.source(),
                        kind + "/" + name + " is also at " + earlier.source() + ". The last one counts"));
            }
            findMilliBytes(manifest, warnings);
        }
    }

    private static void findMilliBytes(Value value, Consumer<Problem> warnings) {
        if (value instanceof Sequence list) {
            list.items().forEach(item -> findMilliBytes(item, warnings));
        } else if (value instanceof Mapping mapping) {
            for (String list : List.of("requests", "limits")) {
                Value memory = mapping.mapping("resources", list).get("memory");
                if (memory instanceof Scalar && memory.toString().matches("\\d{1,6}m")) {
                    warnings.accept(new Problem(
                            memory.source(),
                            "memory " + memory + " is in thousandths of a byte. Did you mean "
                                    + memory.toString().replace("m", "Mi") + "?"));
                }
            }
            mapping.entries().values().forEach(inner -> findMilliBytes(inner, warnings));
        }
    }
}
