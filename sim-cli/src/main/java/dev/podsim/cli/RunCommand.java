package dev.podsim.cli;

import dev.podsim.Result;
import dev.podsim.Simulation;
import dev.podsim.document.BadInputException;
import dev.podsim.document.Problem;
import dev.podsim.document.Source;
import dev.podsim.scenarios.output.Caveats;
import dev.podsim.scenarios.output.ResultJson;
import dev.podsim.scenarios.output.ResultText;
import dev.podsim.scenarios.output.TraceWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code podsim run}. */
@Command(
        name = "run",
        description = "Run a scenario, and print what happened and why.",
        sortOptions = false,
        sortSynopsis = false,
        footer = """

                Example, with your manifests in k8s/ and this in deploy.yaml:

                  apiVersion: podsim/v1
                  kind: Scenario
                  metadata: {name: deploy}
                  spec:
                    manifests: [k8s/]
                    traffic: [{service: web, rate: 200/s}]
                    timeline: [{at: 30s, kubectl: "rollout restart deployment/web"}]
                    expect: {failed: {max: 0}}

                  podsim run deploy.yaml

                Exit status: 0 all is well, 1 an expectation failed, 2 bad input, 3 a bug.""")
final class RunCommand implements Callable<Integer> {
    @Mixin
    private final ScenarioOptions input = new ScenarioOptions();

    @Option(names = "--json", description = "Print the result as one JSON object.")
    private boolean json;

    @Option(names = "--trace", paramLabel = "OUT.jsonl", description = "Write every change to an object, one a line.")
    private @Nullable Path trace;

    @Mixin
    private final ReportFile report = new ReportFile();

    @Option(names = "--strict", description = "Refuse a run that assumes or leaves out anything.")
    private boolean strict;

    private final Streams streams;

    RunCommand(Streams streams) {
        this.streams = streams;
    }

    @Override
    public Integer call() {
        if (trace != null && report.is(trace)) {
            throw new BadInputException(Source.NONE, "--trace and --report name the same file. Give each its own");
        }
        Simulation simulation = input.load(streams).start();
        Result result = report.around(
                simulation,
                input.file(),
                streams,
                () -> trace == null ? checked(simulation.finish()) : runTraced(simulation, trace));
        try {
            if (json) {
                ResultJson.write(result, streams.out());
            } else {
                streams.print(ResultText.of(result, streams.terminal()));
            }
        } catch (IOException e) {
            throw OutputFile.unwritable("standard output", e);
        }
        return result.passed() ? ExitStatus.OK : ExitStatus.EXPECTATION_FAILED;
    }

    private Result runTraced(Simulation simulation, Path path) {
        return OutputFile.write(path, input.file(), streams.out(), out -> {
            try (TraceWriter writer = new TraceWriter(out)) {
                simulation.watch(writer);
                return checked(simulation.finish());
            }
        });
    }

    private Result checked(Result result) {
        if (strict) {
            List<Problem> problems = new ArrayList<>(Caveats.asProblems(result, Source.NONE));
            if (!problems.isEmpty()) {
                problems.add(
                        0,
                        new Problem(
                                input.source(),
                                "--strict refuses what follows. Describe or remove these things, or run without --strict"));
                throw new BadInputException(problems);
            }
        }
        return result;
    }
}
