package dev.podsim.cli;

import dev.podsim.Scenario;
import dev.podsim.document.Problem;
import dev.podsim.document.Source;
import dev.podsim.scenarios.ManifestFiles;
import dev.podsim.scenarios.ScenarioFiles;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The scenario file and its seed, for the commands that run one. */
final class ScenarioOptions {

    @Parameters(index = "0", paramLabel = "FILE", description = "The scenario, or - for standard input.")
    private Path file = Path.of("-");

    @Option(names = "--seed", paramLabel = "N", description = "Use this seed instead of the scenario's.")
    private @Nullable Long seed;

    /** The file as a whole, for messages. */
    Source source() {
        return new Source(Streams.isStandard(file) ? ManifestFiles.STANDARD_INPUT : file.toString(), 0);
    }

    /** The command that runs it with one seed, for a shell. */
    String replay(long seed) {
        String name = Streams.isStandard(file) || !file.toString().startsWith("-") ? file.toString() : "./" + file;
        String word = name.matches("[\\w./-]+") ? name : "'" + name.replace("'", "'\\''") + "'";
        return "podsim run " + word + " --seed " + seed;
    }

    Scenario load(Streams streams, Inputs inputs) {
        return load(file, seed, streams, inputs);
    }

    static Scenario load(Path file, @Nullable Long seed, Streams streams, Inputs inputs) {
        inputs.add(file);
        Consumer<Problem> warnings = QuickJvm.hasWarned() ? warning -> {} : streams::warn;
        Scenario loaded = Streams.isStandard(file)
                ? ScenarioFiles.read(streams.in(), ManifestFiles.STANDARD_INPUT, Path.of(""), warnings, inputs::add)
                : ScenarioFiles.load(file, warnings, inputs::add);
        return seed == null ? loaded : loaded.withSeed(seed);
    }
}
