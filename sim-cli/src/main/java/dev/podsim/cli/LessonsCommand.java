package dev.podsim.cli;

import dev.podsim.scenarios.lessons.Catalogue;
import dev.podsim.scenarios.lessons.Lessons;
import dev.podsim.scenarios.output.ResultJson;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code podsim lessons}. */
@Command(
        name = "lessons",
        description = "List the lessons. Each shows a common mistake, its damage and its fix.",
        footer = {"", "Example:", "  podsim lessons", "  podsim lesson no-readiness-probe"})
final class LessonsCommand implements Callable<Integer> {
    @Option(names = "--json", description = "Print the list as one JSON object.")
    private boolean json;

    private final Streams streams;

    LessonsCommand(Streams streams) {
        this.streams = streams;
    }

    @Override
    public Integer call() {
        try {
            if (json) {
                ResultJson.write(Catalogue.document(Lessons.all()), streams.out());
            } else {
                streams.print(Catalogue.text(Lessons.all(), streams.terminal()));
            }
        } catch (IOException e) {
            throw OutputFile.unwritable("standard output", e);
        }
        return ExitStatus.OK;
    }
}
