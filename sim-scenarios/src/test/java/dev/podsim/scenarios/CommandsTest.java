package dev.podsim.scenarios;

import static dev.podsim.scenarios.Watched.web;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** What a container's own command says of its length is modelled, or named in the result. */
class CommandsTest {
    private static final String START = "start: empty, duration: 20s";

    private static String init(String script) {
        return web(1, "", "initContainers: [{name: init, image: busybox, command: [sh, -c, '" + script + "']}]");
    }

    private static int ready(String spec, String manifest) {
        return Watched.run(spec, manifest).result().cluster().readyPods();
    }

    @Test
    void anInitContainerLastsAsLongAsItSleepsUnlessAppsSayOtherwise() {
        assertThat(ready(START, init("sleep 5"))).isOne();
        assertThat(ready(START, init("sleep 30"))).isZero();
        assertThat(ready(START, init("sleep infinity"))).isZero();
        assertThat(ready(START + ", apps: [{container: init, exit: {after: 1s, code: 0}}]", init("sleep 30")))
                .isOne();
    }

    @Test
    void anInitContainerFailsWithItsScriptsExitCode() {
        assertThat(ready(START, init("echo no; exit 1"))).isZero();
        assertThat(ready(START, init("migrate || exit 1"))).isOne();
    }

    @Test
    void aWaitThatIsLeftOutIsNamed() {
        String late = web(1, "command: [sh, -c, 'sleep 30 && exec app']", "");

        assertThat(Watched.run(START, init("until nc -z db 5432; do sleep 2; done"))
                        .assumed())
                .anyMatch(line -> line.contains("the wait in its command takes no time"));
        assertThat(Watched.run(START, late).assumed()).anyMatch(line -> line.contains("the sleep of 30s"));
        assertThat(Watched.run(START + ", apps: [{startup: 30s}]", late).assumed())
                .isEmpty();
    }

    @Test
    void aPostStartHookThatFailsIsNamed() {
        String hook = web(1, "lifecycle: {postStart: {exec: {command: [sh, -c, 'exit 1']}}}", "");

        assertThat(Watched.run(START, hook).assumed()).anyMatch(line -> line.contains("its exit code is not heeded"));
    }
}
