package dev.podsim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podsim.scenarios.Terminal;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/** What one use of the command, in this process, ended with and printed. */
record Invocation(int status, String out, String err) {
    static Invocation of(Object... args) {
        return withInput("", args);
    }

    static Invocation withInput(String input, Object... args) {
        return capture(
                input,
                streams ->
                        Main.run(streams, Stream.of(args).map(Object::toString).toArray(String[]::new)));
    }

    static Invocation capture(String input, ToIntFunction<Streams> command) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int status = command.applyAsInt(new Streams(
                new ByteArrayInputStream(input.getBytes(StandardCharsets.UTF_8)),
                out,
                new PrintStream(err, true, StandardCharsets.UTF_8),
                Terminal.PLAIN));
        return new Invocation(status, out.toString(StandardCharsets.UTF_8), err.toString(StandardCharsets.UTF_8));
    }

    /** Bad input gets status 2, a message without a stack trace, and no output. */
    void assertRefused(String... message) {
        assertThat(err).contains(message).doesNotContain("Exception").matches("[ -~\r\n]+");
        assertThat(status).isEqualTo(2);
        assertThat(out).isEmpty();
    }
}
