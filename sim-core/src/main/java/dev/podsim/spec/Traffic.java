package dev.podsim.spec;

import dev.podsim.document.Field;

/** Requests to a Service, which never wait for earlier answers. */
public record Traffic(String name, ServiceName service, Load load, ClientPolicy client, Origin origin) {
    static Traffic decode(Field traffic) {
        Units.notBuilt(traffic, "ingress", "loadBalancer");
        Field target = traffic.get("service");
        ServiceName service = ServiceName.decode(traffic.get("ingress").isPresent() ? target : target.required());
        Traffic decoded = new Traffic(
                traffic.get("name").text(service.toString()),
                service,
                Load.decode(traffic),
                ClientPolicy.decode(traffic, ClientPolicy.TIMEOUT),
                Origin.of(traffic));
        traffic.rejectUnknownFields();
        return decoded;
    }
}
