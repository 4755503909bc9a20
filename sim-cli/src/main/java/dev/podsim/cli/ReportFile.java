package dev.podsim.cli;

import dev.podsim.Result;
import dev.podsim.Simulation;
import dev.podsim.result.History;
import dev.podsim.scenarios.report.HtmlReport;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** {@code --report}, for the commands that run one simulation. */
final class ReportFile {
    @Option(names = "--report", paramLabel = "OUT.html", description = "Write a page that explains the whole run.")
    private @Nullable Path path;

    @Nullable
    Path path() {
        return path;
    }

    /** Does a command's work on a simulation that is at t=0. If a report is wanted, records it to its end. */
    <T> T around(Simulation simulation, Path input, Streams streams, Supplier<T> work) {
        return around(() -> simulation, input, streams, started -> work.get());
    }

    /** The same, for a simulation that takes long to choose. The file is opened first. */
    <T> T around(Supplier<Simulation> start, Path input, Streams streams, Function<Simulation, T> work) {
        if (path == null) {
            return work.apply(start.get());
        }
        return OutputFile.write(path, input, streams.out(), out -> {
            Simulation simulation = start.get();
            Supplier<History> history = simulation.record();
            T answer = work.apply(simulation);
            Result result = simulation.finish();
            HtmlReport.write(result.scenario(), List.of(), List.of(new HtmlReport.Run("", result, history.get())), out);
            return answer;
        });
    }
}
