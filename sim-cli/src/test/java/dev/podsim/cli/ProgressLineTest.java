package dev.podsim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podsim.scenarios.Terminal;
import dev.podsim.scenarios.experiment.Workers;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.List;
import java.util.concurrent.BlockingDeque;
import java.util.concurrent.LinkedBlockingDeque;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class ProgressLineTest {
    /** The library draws on a thread of its own, and swallows what goes wrong there. */
    @Test
    @Timeout(60)
    void addsUpBatchesOnOneLineAndIsWiped() throws InterruptedException {
        BlockingDeque<String> drawn = new LinkedBlockingDeque<>();
        PrintStream err = new PrintStream(OutputStream.nullOutputStream()) {
            @Override
            public void print(String text) {
                drawn.add(text);
            }
        };
        Streams streams =
                new Streams(InputStream.nullInputStream(), OutputStream.nullOutputStream(), err, Terminal.PLAIN);

        try (ProgressLine bar = new ProgressLine(streams)) {
            Workers workers = Workers.of(2).reportingTo(bar);
            workers.map(List.of(1, 2, 3), n -> n);
            workers.map(List.of(4, 5), n -> n);
            String line = "";
            while (!line.contains("5/5")) {
                line = drawn.take();
                assertThat(line).startsWith("\rSimulating").doesNotContain("\n");
            }
        }

        assertThat(drawn.getLast()).isBlank().hasSizeGreaterThan(60);
    }
}
