package dev.podsim.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podsim.Result;
import dev.podsim.Scenario;
import dev.podsim.Simulation;
import dev.podsim.builder.ContainerBuilder;
import dev.podsim.builder.DeploymentBuilder;
import dev.podsim.builder.ServiceBuilder;
import dev.podsim.result.WatchEvent;
import dev.podsim.scenarios.Terminal;
import dev.podsim.scenarios.output.ResultJson;
import dev.podsim.scenarios.output.ResultText;
import dev.podsim.scenarios.output.TraceWriter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A run is a pure function of its scenario and seed. */
@Isolated("changes the default locale")
class DeterminismTest {
    @ParameterizedTest
    @ValueSource(
            strings = {"node/rollout-keepalive-drain", "node/kubelet-crashloop", "control-plane/deployment-rollover"})
    void watchingChangesNothing(String path) {
        Scenario scenario = ReferenceCase.at(path).scenario();
        List<WatchEvent> events = new ArrayList<>();
        Simulation simulation = scenario.start();
        simulation.watch(events::add);

        assertThat(simulation.finish()).isEqualTo(scenario.run());
        assertThat(events).isNotEmpty();
    }

    @Test
    void equalSeedsGiveEqualDigestsAndOthersDiffer() {
        List<String> digests = digests();

        assertThat(digests).doesNotHaveDuplicates().isEqualTo(digests());
    }

    /** Helm and Kustomize sort them by kind. */
    @Test
    void theOrderOfTheManifestsChangesNoDigest() {
        var deployment = DeploymentBuilder.named("web").replicas(3).container(ContainerBuilder.of("app", "web:1"));
        var service = ServiceBuilder.named("web").port(80, 8080);

        assertThat(Scenario.named("a").apply(deployment, service).build().run().digest())
                .isEqualTo(Scenario.named("a")
                        .apply(service, deployment)
                        .build()
                        .run()
                        .digest());
    }

    /** Turkish changes the case of i in its own way, and Arabic has its own digits. */
    @ParameterizedTest
    @ValueSource(strings = {"tr-TR", "ar-EG"})
    void theDefaultLocaleChangesNoDigestAndNoOutput(String language) throws IOException {
        List<String> digests = digests();
        String output = allOutput();
        Locale before = Locale.getDefault();
        Locale.setDefault(Locale.forLanguageTag(language));
        try {
            assertThat(digests()).isEqualTo(digests);
            assertThat(allOutput()).isEqualTo(output);
        } finally {
            Locale.setDefault(before);
        }
    }

    private static Scenario rollout() {
        return ReferenceCase.at("node/rollout-readiness-exit").scenario();
    }

    private static List<String> digests() {
        return LongStream.rangeClosed(1, 5)
                .mapToObj(seed -> rollout().withSeed(seed).run().digest())
                .toList();
    }

    private static String allOutput() throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Simulation simulation = rollout().start();
        Result result;
        try (TraceWriter trace = new TraceWriter(out)) {
            simulation.watch(trace);
            result = simulation.finish();
        }
        ResultJson.write(result, out);
        return out.toString(StandardCharsets.UTF_8) + ResultText.of(result, Terminal.PLAIN);
    }
}
