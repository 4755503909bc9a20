package dev.podsim.cli;

import dev.podsim.Scenario;
import dev.podsim.scenarios.experiment.Range;
import dev.podsim.scenarios.experiment.Runner;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code podsim tune}. */
@Command(
        name = "tune",
        description = "Find the value nearest FROM at which expect holds on every seed.",
        sortOptions = false,
        sortSynopsis = false,
        footer = {
            "",
            StudyOptions.PATHS,
            "Example:",
            "  podsim tune peak.yaml --vary deployment/web:spec.replicas=1..20"
        })
final class TuneCommand implements Callable<Integer> {
    @Mixin
    private final ScenarioOptions input = new ScenarioOptions();

    @Option(
            names = "--vary",
            required = true,
            paramLabel = "PATH=FROM..TO",
            description = "Search here, as in 1..20, 0s..30s, 100m..2, 64Mi..1Gi or 500/s..10/s.")
    private String vary;

    @Mixin
    private final StudyOptions options;

    private final Streams streams;

    TuneCommand(Streams streams, @Nullable Runner elsewhere) {
        this.streams = streams;
        options = new StudyOptions(streams, elsewhere);
    }

    @Override
    public Integer call() {
        Range range = Range.parse(vary);
        Inputs inputs = new Inputs();
        Scenario scenario = input.load(streams, inputs);
        return options.perform(inputs, experiment -> experiment.tune(scenario, range));
    }
}
