package dev.podsim.scenarios.output;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podsim.result.StoryLine;
import dev.podsim.scenarios.ScenarioFiles;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class StoryLengthTest {
    private static final String DEPLOYMENT = """
            ---
            apiVersion: apps/v1
            kind: Deployment
            metadata: {name: webN}
            spec:
              replicas: 5
              selector: {matchLabels: {app: webN}}
              template:
                metadata: {labels: {app: webN}}
                spec: {containers: [{name: app, image: "web:1"}]}
            """;

    @Test
    void manyRolloutsStayShortAndLeaveRoomForLaterTrouble() {
        String deployments = IntStream.range(0, 100)
                .mapToObj(i -> DEPLOYMENT.replace("webN", "web" + i))
                .collect(Collectors.joining());
        List<StoryLine> story = ScenarioFiles.parse("""
                        apiVersion: podsim/v1
                        kind: Scenario
                        spec:
                          timeline:
                            - {at: 10s, kubectl: rollout restart deployment}
                            - {at: 10m, app: {image: "web:*", cpu: {idle: 2m}}}
                            - {at: 11m, crash: app=web77}
                        """ + deployments).run().story();

        assertThat(story)
                .hasSizeLessThan(120)
                .map(StoryLine::text)
                .contains("app image web:* changes: cpu.idle 2m")
                .anyMatch(text -> text.matches("web77-\\S+ exited \\(code 1\\)"));
    }
}
