package dev.podsim.cli;

import dev.podsim.Result;
import dev.podsim.Simulation;
import dev.podsim.result.History;
import dev.podsim.scenarios.report.HtmlReport;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** {@code --report}, for the commands that run one simulation. */
final class ReportFile {
    @Option(names = "--report", paramLabel = "OUT.html", description = "Write a page that explains the whole run.")
    private @Nullable Path path;

    boolean is(Path other) {
        return path != null
                && path.toAbsolutePath()
                        .normalize()
                        .equals(other.toAbsolutePath().normalize());
    }

    /** Does a command's work on a simulation that is at t=0. If a report is wanted, records it to its end. */
    <T> T around(Simulation simulation, Path input, Streams streams, Supplier<T> work) {
        if (path == null) {
            return work.get();
        }
        return OutputFile.write(path, input, streams.out(), out -> {
            Supplier<History> history = simulation.record();
            T answer = work.get();
            Result result = simulation.finish();
            HtmlReport.write(result.scenario(), List.of(), List.of(new HtmlReport.Run("", result, history.get())), out);
            return answer;
        });
    }
}
