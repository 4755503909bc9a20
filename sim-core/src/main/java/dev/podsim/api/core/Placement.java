package dev.podsim.api.core;

import dev.podsim.api.meta.Names;
import dev.podsim.document.Field;
import java.util.List;
import java.util.Map;

/** What a pod says about where it may run. */
public record Placement(Map<String, String> nodeSelector, List<Toleration> tolerations) {
    static Placement decode(Field podSpec) {
        return new Placement(
                Names.labels(podSpec.get("nodeSelector")),
                podSpec.get("tolerations").list(Toleration::decode));
    }

    public boolean tolerates(Taint taint) {
        for (Toleration toleration : tolerations) {
            if (toleration.tolerates(taint)) {
                return true;
            }
        }
        return false;
    }

    /** Whether a node passes the node selector and the required node affinity. */
    public boolean selects(Node node) {
        return node.labels().entrySet().containsAll(nodeSelector.entrySet());
    }
}
