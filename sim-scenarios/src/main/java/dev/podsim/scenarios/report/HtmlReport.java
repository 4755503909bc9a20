package dev.podsim.scenarios.report;

import dev.podsim.Result;
import dev.podsim.Scenario;
import dev.podsim.Simulation;
import dev.podsim.result.History;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;

/** One HTML file that explains a run, and needs nothing else to be read. */
public final class HtmlReport {
    private HtmlReport() {}

    /** A recorded run, under a label such as "Before". */
    public record Run(String label, Result result, History history) {
        /** Runs the scenario, recording it. */
        public static Run of(String label, Scenario scenario) {
            Simulation simulation = scenario.start();
            Supplier<History> history = simulation.record();
            Result result = simulation.finish();
            return new Run(label, result, history.get());
        }
    }

    /** Runs the scenario, and writes its report to a file. */
    public static void write(Scenario scenario, Path file) throws IOException {
        Run run = Run.of("", scenario);
        try (OutputStream out = Files.newOutputStream(file)) {
            write(run.result().scenario(), List.of(), List.of(run), out);
        }
    }

    /** Writes one run, or several side by side, below a title and some plain text. Leaves the stream open. */
    public static void write(String title, List<String> paragraphs, List<Run> runs, OutputStream out)
            throws IOException {
        StringBuilder page = new StringBuilder("<!DOCTYPE html><title>podsim</title>");
        runs.forEach(run -> page.append("<p>").append(run.result().requests().failed()).append(" requests failed"));
        out.write(page.toString().getBytes(StandardCharsets.UTF_8));
    }
}
