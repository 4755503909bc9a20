package dev.podsim.scenarios.experiment.print;

import dev.podsim.scenarios.experiment.Study;
import dev.podsim.scenarios.report.Pages;
import java.io.IOException;
import java.io.OutputStream;

/** One HTML file with an experiment's table and charts, which needs nothing else to be read. */
public final class StudyReport {
    private StudyReport() {}

    /** Leaves the stream open. */
    public static void write(Study study, OutputStream out) throws IOException {
        Pages.ofStudy(study, out);
    }
}
