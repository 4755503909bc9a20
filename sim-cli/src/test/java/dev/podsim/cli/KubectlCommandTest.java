package dev.podsim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class KubectlCommandTest {
    private static final String SCENARIO = """
            apiVersion: podsim/v1
            kind: Scenario
            metadata: {name: one}
            spec: {start: empty, duration: 2m, timeline: [{at: 62s, kubectl: delete pod a}]}
            ---
            {apiVersion: v1, kind: Pod, metadata: {name: a, annotations: {note: "\\e[2J"}}, spec: {containers: [{name: c, image: i}]}}
            """;

    private static Invocation ask(String at, String words) {
        return Invocation.withInput(SCENARIO, (Object[]) ("kubectl - --at " + at + " --seed 2 -- " + words).split(" "));
    }

    @Test
    void answersAboutOneMoment() {
        Invocation before = ask("61s", "get pods -l !app");

        assertThat(before.status()).isZero();
        assertThat(before.out())
                .isEqualTo("NAME   READY   STATUS    RESTARTS   AGE\na      1/1     Running   0          61s\n");
        assertThat(ask("62s", "get pods").out()).contains("Terminating");
        assertThat(ask("61s", "top pods").out()).contains("a      1m           10Mi");
    }

    @Test
    void theDashesBeforeTheQuestionMayBeLeftOut() {
        assertThat(Invocation.withInput(SCENARIO, "kubectl", "-", "--at", "1s", "get", "pods", "-o", "name")
                        .out())
                .isEqualTo("pod/a\n");
    }

    @Test
    void spellsOutControlCharacters() {
        assertThat(ask("1s", "describe pod a").out()).contains("note: \\u001b[2J");
    }

    @Test
    void refusesWhatItCannotAnswer() {
        ask("1s", "get pod b").assertRefused("pods \"b\" not found");
        ask("1s", "delete pod a").assertRefused("a step of the timeline");
        ask("1s", "get -f a.yaml").assertRefused("without -f");
        ask("3m", "get pods").assertRefused("outside the run");
        ask("soon", "get pods").assertRefused("--at");
        Invocation.of("kubectl", "--at", "1s").assertRefused("FILE");
    }
}
