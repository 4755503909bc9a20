package dev.podsim.api.core;

import dev.podsim.api.meta.Names;
import dev.podsim.document.Field;

/** A port that a container declares. {@code hostPort} is 0 unless it also takes one of the node's. */
public record ContainerPort(String name, int containerPort, int hostPort, String hostIP, String protocol) {
    private static final int LONGEST_NAME = 15;

    static ContainerPort decode(Field port) {
        Field name = port.get("name");
        if (name.text().length() > LONGEST_NAME) {
            name.reject("must be no more than " + LONGEST_NAME + " characters");
        }
        return new ContainerPort(
                Names.dnsLabel(name),
                port.get("containerPort").required().integer(0, 1, PortRef.HIGHEST),
                port.get("hostPort").integer(0, 0, PortRef.HIGHEST),
                port.get("hostIP").text(),
                port.get("protocol").oneOf("TCP", "UDP", "SCTP"));
    }
}
