package dev.podsim.scenarios.report;

import dev.podsim.scenarios.experiment.Study;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Map;

/** One HTML file with an experiment's table and charts, which needs nothing else to be read. */
public final class StudyReport {
    private StudyReport() {}

    /** Leaves the stream open. */
    public static void write(Study study, OutputStream out) throws IOException {
        Templates.write("study.jte", Map.of("study", study), StudyCharts.of(study), out);
    }
}
