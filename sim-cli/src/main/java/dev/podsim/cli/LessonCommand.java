package dev.podsim.cli;

import dev.podsim.scenarios.lessons.Lesson;
import dev.podsim.scenarios.lessons.LessonRun;
import dev.podsim.scenarios.lessons.Lessons;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code podsim lesson}. */
@Command(
        name = "lesson",
        description = "Run a lesson: the mistake, and then the fix.",
        sortOptions = false,
        sortSynopsis = false,
        footer = """

                Examples:

                  podsim lesson no-readiness-probe
                  podsim lesson no-readiness-probe --export my-lesson

                Exit status: 0 the lesson ran, 2 bad input, 3 a bug.""")
final class LessonCommand implements Runnable {
    @Parameters(paramLabel = "NAME", description = "One of those that 'podsim lessons' lists.")
    private String name = "";

    @Option(names = "--json", description = "Print both results as one JSON object.")
    private boolean json;

    @Option(names = "--seed", paramLabel = "N", description = "Use this seed instead of 1.")
    private long seed = 1;

    @Option(names = "--export", paramLabel = "DIR", description = "Also write before.yaml and after.yaml there.")
    private @Nullable Path export;

    @Option(names = "--report", paramLabel = "OUT.html", description = "Also write a page with both runs side by side.")
    private @Nullable Path report;

    private final Streams streams;

    LessonCommand(Streams streams) {
        this.streams = streams;
    }

    @Override
    public void run() {
        OutputFolder.checkName("--export", export);
        Lesson lesson = Lessons.named(name);
        List<Path> written = new ArrayList<>(export == null ? List.of() : export(lesson, export));
        Inputs exported = new Inputs();
        written.forEach(exported::add);
        new Outputs<LessonRun>(exported, streams)
                .produce("--report", report, (unrecorded, out) -> lesson.report(seed, out))
                .deliver(() -> lesson.run(seed), json, LessonRun::document, run -> run.text(streams.terminal()));
        if (report != null && !Streams.isStandard(report)) {
            written.add(report);
        }
        written.forEach(file -> streams.complain("Wrote " + file));
    }

    private static List<Path> export(Lesson lesson, Path folder) {
        try {
            return lesson.export(folder);
        } catch (IOException e) {
            throw OutputFile.unwritable(folder.toString(), e);
        }
    }
}
