package dev.podsim.junit;

import static dev.podsim.builder.TrafficBuilder.toService;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;

import dev.podsim.Scenario;
import dev.podsim.Steps;
import dev.podsim.api.core.Probe;
import dev.podsim.builder.ContainerBuilder;
import dev.podsim.builder.DeploymentBuilder;
import dev.podsim.builder.ServiceBuilder;

/** A small shop with weaknesses: no preStop sleep, and no disruption budget. */
final class Shop {
    private Shop() {}

    static Scenario.Builder withReplicas(int replicas, Scenario.Builder given) {
        return given.duration(ofSeconds(60))
                .apply(
                        DeploymentBuilder.named("web")
                                .replicas(replicas)
                                .container(ContainerBuilder.of("app", "shop/web:1")
                                        .port(8080)
                                        .probe(Probe.Type.Readiness, "/ready", 8080, 2)),
                        ServiceBuilder.named("web").port(80, 8080))
                .app("shop/web:*", app -> app.startup(ofSeconds(8)).waits(ofMillis(40)));
    }

    static Scenario.Builder idle() {
        return withReplicas(4, Scenario.named("shop"));
    }

    static Scenario.Builder busy() {
        return idle().traffic(toService("web").perSecond(100).uniform());
    }

    /** Loses requests between 10s and 40s. */
    static Scenario.Builder deploying(Scenario.Builder given) {
        return withReplicas(4, given)
                .traffic(toService("web").perSecond(100).uniform())
                .at(ofSeconds(10), Steps.rolloutRestart("deployment/web"));
    }
}
