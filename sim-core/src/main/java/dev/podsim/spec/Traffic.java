package dev.podsim.spec;

import dev.podsim.document.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Requests to a Service, which never wait for earlier answers. */
public record Traffic(
        String name, ServiceName service, List<RateStep> steps, Arrivals arrivals, ClientPolicy client, Origin origin) {

    /** From {@code at}, the rate moves in a straight line to {@code perSecond}, which it reaches after {@code ramp}. */
    public record RateStep(long at, double perSecond, long ramp) {}

    /** How requests are spaced. */
    public enum Arrivals {
        /** At random, as independent users come. */
        POISSON,
        /** Evenly. */
        UNIFORM;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    static Traffic decode(Field traffic) {
        Units.notBuilt(traffic, "ingress", "loadBalancer");
        Field target = traffic.get("service");
        ServiceName service = ServiceName.decode(traffic.get("ingress").isPresent() ? target : target.required());
        Traffic decoded = new Traffic(
                traffic.get("name").text(service.toString()),
                service,
                steps(traffic),
                traffic.get("arrivals").oneOf(Arrivals.POISSON),
                ClientPolicy.decode(traffic, ClientPolicy.TIMEOUT),
                Origin.of(traffic));
        traffic.rejectUnknownFields();
        return decoded;
    }

    private static List<RateStep> steps(Field traffic) {
        Field rate = traffic.get("rate");
        Field list = traffic.get("steps");
        if (!list.isPresent()) {
            return List.of(new RateStep(0, Units.rate(rate, 100), 0));
        }
        rate.forbid("does not go with `steps`. Make it the first step: {at: 0s, rate: ...}");
        List<RateStep> steps = new ArrayList<>();
        for (Field item : list.items()) {
            RateStep step = new RateStep(
                    Units.duration(item.get("at").required(), 0),
                    Units.rate(item.get("rate").required(), 0),
                    Units.duration(item.get("ramp"), 0));
            if (!steps.isEmpty() && step.at <= steps.get(steps.size() - 1).at) {
                item.get("at").reject("must be later than the step before it");
            }
            item.rejectUnknownFields();
            steps.add(step);
        }
        if (steps.isEmpty()) {
            list.reject("needs at least one step, such as {at: 0s, rate: 100/s}");
        }
        return List.copyOf(steps);
    }
}
