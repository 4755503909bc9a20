package dev.podsim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
@DisabledOnOs(OS.WINDOWS)
class ServeCommandTest {
    private static final Path ROLLOUT = Path.of("../examples/rollout.yaml");

    @TempDir
    Path folder;

    private Path kubeconfig;

    @BeforeEach
    void name() {
        kubeconfig = folder.resolve("kubeconfig");
    }

    @Test
    void showsFailuresAndEndsWithTheResultThatItsRecordingGives() throws IOException {
        Path record = folder.resolve("run.yaml");
        Path report = folder.resolve("run.html");

        // The second time it replaces its own files.
        Invocation served = null;
        for (int time = 0; time < 2; time++) {
            served = Invocation.of(
                    "serve",
                    ROLLOUT,
                    "--kubeconfig",
                    kubeconfig,
                    "--speed",
                    1000,
                    "--record",
                    record,
                    "--report",
                    report);
            assertThat(served.status()).as(served.err()).isZero();
        }

        assertThat(served.err())
                .contains("serving at https://127.0.0.1:", "export KUBECONFIG=" + kubeconfig)
                .containsPattern("[\\d,]+ of [\\d,]+ requests failed \\(.*%\\): routed-")
                .doesNotContain("warning");
        String replayed = Invocation.of("run", record).out();
        assertThat(served.out()).contains("Proved").endsWith(replayed.substring(replayed.indexOf("Simulated 1m")));
        assertThat(report).content().contains("<html");
        assertThat(kubeconfig).content().contains("certificate-authority-data: ", "token: ");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(kubeconfig)))
                .isEqualTo("rw-------");
    }

    @Test
    void sigtermEndsTheRunWithItsResult() throws IOException, InterruptedException {
        Path output = folder.resolve("output");
        Process process = new ProcessBuilder(
                        ProcessHandle.current().info().command().orElseThrow(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Main.class.getName(),
                        "serve",
                        "--kubeconfig",
                        kubeconfig.toString())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        try {
            while (process.isAlive() && !Files.exists(kubeconfig)) {
                Thread.sleep(20);
            }
            process.destroy();
            assertThat(process.waitFor()).as(Files.readString(output)).isZero();
        } finally {
            process.destroyForcibly();
        }

        assertThat(output).content().contains("podsim: stopped at", "seed 1");
    }

    @Test
    void leavesOtherFilesAlone() throws IOException {
        String config = "{kind: Config, clusters: [{name: podsim}, {name: production}], users: [{name: podsim}]}";
        Path mine = Files.writeString(folder.resolve("mine.yaml"), config);

        Invocation.of("serve", "--kubeconfig", mine).assertRefused("will not overwrite", "--kubeconfig");
        Invocation.of("serve", "--kubeconfig", kubeconfig, "--record", mine)
                .assertRefused("will not overwrite", "--record");
        assertThat(mine).hasContent(config);
        assertThat(kubeconfig).doesNotExist();
    }

    @Test
    void refusesBadArgumentsBeforeItServes() {
        Invocation.of("serve").assertRefused("--kubeconfig");
        Invocation.of("serve", "--kubeconfig", "-").assertRefused("ordinary file");
        Invocation.of("serve", "--kubeconfig", folder.resolve("no/config")).assertRefused("folder does not exist");
        Invocation.of("serve", "--kubeconfig", kubeconfig, "--speed", 0).assertRefused("--speed", "above 0");
        Invocation.of("serve", "--kubeconfig", kubeconfig, "--speed", "NaN").assertRefused("--speed");
        Invocation.of("serve", "--kubeconfig", kubeconfig, "--port", 70_000).assertRefused("--port");
        Invocation.of("serve", "--kubeconfig", kubeconfig, "--record", kubeconfig)
                .assertRefused("the same file");
    }
}
