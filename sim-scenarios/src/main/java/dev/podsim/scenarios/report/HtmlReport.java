package dev.podsim.scenarios.report;

import dev.podsim.Result;
import dev.podsim.Scenario;
import dev.podsim.Simulation;
import dev.podsim.result.History;
import dev.podsim.scenarios.output.Json;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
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
        if (runs.isEmpty()) {
            throw new IllegalArgumentException("a report needs at least one run");
        }
        // With no "<" in it, nothing in the data can end its script element or open a comment there.
        String data = Json.compact(TimelineData.of(runs)).replace("<", "\\u003c");
        StringOutput page = new StringOutput();
        TemplateEngine.createPrecompiled(
                        null, ContentType.Html, HtmlReport.class.getClassLoader(), HtmlReport.class.getPackageName())
                .render(
                        "report.jte",
                        Map.of("title", title, "paragraphs", paragraphs, "runs", runs, "data", data),
                        page);
        out.write(page.toString().getBytes(StandardCharsets.UTF_8));
        out.flush();
    }
}
