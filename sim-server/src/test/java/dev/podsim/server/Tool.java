package dev.podsim.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** A real client, from the folder that {@code PODSIM_TOOLS} names. It sees only the test's kubeconfig and home. */
final class Tool {
    static final String FOLDER = "PODSIM_TOOLS";

    record Answer(int status, String output) {}

    private final String name;
    private final Path home;

    Tool(String name, PodsimServer server, Path home) throws IOException {
        this.name = name;
        this.home = home;
        Files.writeString(home.resolve("kubeconfig"), server.kubeconfig());
    }

    /** What it prints. It must succeed. */
    String run(String line) {
        Answer answer = attempt(line);
        assertThat(answer.status).as("%s %s:%n%s", name, line, answer.output).isZero();
        return answer.output;
    }

    /** The line's words are separated by single spaces. */
    Answer attempt(String line) {
        List<String> words = new ArrayList<>(List.of(line.split(" ", -1)));
        words.add(0, Path.of(System.getenv(FOLDER), name).toString());
        Path output = home.resolve("output");
        ProcessBuilder command = new ProcessBuilder(words)
                .directory(home.toFile())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile());
        command.environment().keySet().retainAll(List.of("PATH"));
        command.environment().put("HOME", home.toString());
        command.environment().put("KUBECONFIG", home.resolve("kubeconfig").toString());
        try {
            Process process = command.start();
            process.getOutputStream().close();
            if (!process.waitFor(2, TimeUnit.MINUTES)) {
                process.destroyForcibly().waitFor();
            }
            return new Answer(process.exitValue(), Files.readString(output));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }
}
