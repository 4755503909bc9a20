package dev.podsim.run;

import dev.podsim.api.core.Container;
import dev.podsim.api.core.Pod;
import dev.podsim.api.core.Service;
import dev.podsim.api.meta.Selector;
import dev.podsim.apiserver.Store;
import dev.podsim.result.Assumption;
import java.util.List;

/** A process may listen on a port that it does not declare. But if it declares others, a typo is as likely. */
final class PortCaveats {
    private PortCaveats() {}

    /** Judges by the first pod that the Service selects. */
    static List<Assumption> of(Service service, Store<Pod> pods) {
        Selector selector = service.selector();
        List<Container> declaring = pods.list(service.namespace()).stream()
                .filter(pod -> selector != null && selector.matches(pod.labels()))
                .limit(1)
                .flatMap(pod -> pod.spec().containers().stream())
                .filter(container -> !container.ports().isEmpty())
                .toList();
        return service.ports().stream()
                .filter(port -> port.protocol().equals("TCP"))
                .map(port -> port.targetPort().number())
                .filter(number -> number != 0 && !declaring.isEmpty())
                .filter(number -> declaring.stream().noneMatch(container -> container.declares(number)))
                .map(number -> new Assumption(
                        service.describe(),
                        "its pods listen on the targetPort " + number + ", though they declare only other ports."
                                + " If they do not, every request to it is refused"))
                .toList();
    }
}
