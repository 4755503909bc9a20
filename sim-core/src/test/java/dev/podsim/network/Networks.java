package dev.podsim.network;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import dev.podsim.Result;
import dev.podsim.Scenario;
import dev.podsim.Steps;
import dev.podsim.Webs;
import dev.podsim.builder.ContainerBuilder;
import dev.podsim.builder.DeploymentBuilder;
import dev.podsim.builder.DocumentBuilder;
import dev.podsim.builder.ServiceBuilder;
import dev.podsim.result.Cause;
import dev.podsim.result.Failure;
import dev.podsim.spec.Action;
import java.util.List;

/** What the network's tests share. */
final class Networks {
    private Networks() {}

    /** Adds a Deployment and a Service of this name, whose one pod takes so long to answer. */
    static Scenario.Builder withBackend(Scenario.Builder scenario, String name, int millis) {
        return scenario.apply(
                        DeploymentBuilder.named(name).container(ContainerBuilder.of("app", "shop/" + name + ":1")),
                        ServiceBuilder.named(name).port(80, 8080))
                .app("shop/" + name + ":*", app -> app.waits(ofMillis(millis)));
    }

    static Action apply(DocumentBuilder<?> manifest) {
        return Steps.apply(List.of(manifest.toDocument()));
    }

    /** Asserts that all failures have one cause, and gives its first example. */
    static String onlyCause(Result result, Cause cause) {
        assertThat(Webs.causes(result)).containsExactly(cause);
        return result.causes().get(0).examples().get(0);
    }

    static long failures(Result result, Failure kind) {
        return result.requests().failures().getOrDefault(kind, 0L);
    }
}
