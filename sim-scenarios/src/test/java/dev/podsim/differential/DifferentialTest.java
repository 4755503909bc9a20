package dev.podsim.differential;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ForkJoinPool;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/** Holds podsim's API to the answers of a real API server, on random requests. docs/fidelity.md has the method. */
class DifferentialTest {
    /** Episodes mostly wait, for definitions to settle. */
    private static final int AT_ONCE = 4;

    /** The sample is two episodes of each kind, from a recording, in which podsim had no difference. */
    @Test
    void agreesWithTheRecordedSample() throws Exception {
        Tally tally = new Tally(
                Exchange.read(Objects.requireNonNull(DifferentialTest.class.getResourceAsStream("sample.jsonl.gz"))));

        assertThat(tally.requests()).isGreaterThan(4000);
        assertThat(tally.firstDifferences()).isEmpty();
    }

    /** Leaves the recording and every difference in {@code target}. */
    @Test
    @EnabledIfSystemProperty(named = "podsim.kubernetes", matches = ".+")
    void agreesWithARealServer(@TempDir(cleanup = CleanupMode.ON_SUCCESS) Path folder) throws Exception {
        List<List<Exchange>> episodes = recorded(
                Path.of(System.getProperty("podsim.kubernetes")),
                folder,
                Long.getLong("podsim.firstSeed", 0),
                Integer.getInteger("podsim.episodes", 10 * Subject.ALL.size()));
        Exchange.write(episodes, Path.of("target", "differential.jsonl.gz"));
        Tally tally = new Tally(episodes);
        Files.writeString(
                Path.of("target", "differential.txt"), tally.summary() + String.join("\n", tally.firstDifferences()));

        assertThat(tally.agreement()).as(tally.summary()).isGreaterThan(0.97);
    }

    private static List<List<Exchange>> recorded(Path binaries, Path folder, long firstSeed, int seeds)
            throws Exception {
        ForkJoinPool threads = new ForkJoinPool(AT_ONCE);
        try (RealServer server = new RealServer(binaries, folder)) {
            server.start();
            return threads.submit(() -> LongStream.range(firstSeed, firstSeed + seeds)
                            .parallel()
                            .mapToObj(seed -> Episode.play(seed, server.client(seed)))
                            .toList())
                    .get();
        } finally {
            threads.shutdown();
        }
    }
}
