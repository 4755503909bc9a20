package dev.podsim.cli;

import dev.podsim.Scenario;
import dev.podsim.document.BadInputException;
import dev.podsim.document.Source;
import dev.podsim.scenarios.experiment.Runner;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code podsim compare}. */
@Command(
        name = "compare",
        description = "Run two scenarios on the same seeds, and tell how they differ.",
        sortOptions = false,
        sortSynopsis = false,
        footer = {"", "Example:", "  podsim compare examples/rollout.yaml examples/rollout-fixed.yaml"})
final class CompareCommand implements Callable<Integer> {
    @Parameters(index = "0", paramLabel = "A", description = "A scenario, or - for standard input.")
    private Path a;

    @Parameters(index = "1", paramLabel = "B", description = "Another. Differences are B minus A.")
    private Path b;

    @Option(names = "--seed", paramLabel = "N", description = "Begin with this seed instead of that of A.")
    private @Nullable Long seed;

    @Mixin
    private final StudyOptions options;

    private final Streams streams;

    CompareCommand(Streams streams, @Nullable Runner elsewhere) {
        this.streams = streams;
        options = new StudyOptions(streams, elsewhere);
    }

    @Override
    public Integer call() {
        if (Streams.isStandard(a) && a.equals(b)) {
            throw new BadInputException(Source.NONE, "only one scenario can come from standard input. Name a file");
        }
        Inputs inputs = new Inputs();
        Scenario first = ScenarioOptions.load(a, seed, streams, inputs);
        Scenario second = ScenarioOptions.load(b, seed, streams, inputs);
        return options.perform(inputs, experiment -> experiment.compare(first, second));
    }
}
