package dev.podsim.scenarios.lessons;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import dev.podsim.Result;
import dev.podsim.Scenario;
import dev.podsim.document.BadInputException;
import dev.podsim.document.Source;
import dev.podsim.scenarios.ScenarioFiles;
import dev.podsim.scenarios.output.HtmlReport;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A mistake and its fix. Both scenarios have the same {@code expect}, which fails before and holds after. The texts are
 * lists of paragraphs, and hold no measured figure: those come from {@link #run}.
 */
public record Lesson(
        String name,
        Theme theme,
        String title,
        List<String> situation,
        List<String> whatGoesWrong,
        List<String> fix,
        String beforeYaml,
        String afterYaml) {
    static final String BEFORE = "before.yaml";
    static final String AFTER = "after.yaml";
    private static final int DIFF_CONTEXT = 2;

    /** The scenario with the mistake. */
    public Scenario before() {
        return read(beforeYaml, BEFORE);
    }

    /** The scenario with the fix. */
    public Scenario after() {
        return read(afterYaml, AFTER);
    }

    private static Scenario read(String yaml, String name) {
        return ScenarioFiles.read(
                new ByteArrayInputStream(yaml.getBytes(StandardCharsets.UTF_8)), name, Path.of(""), warning -> {});
    }

    /** Runs the mistake and the fix. Print the answer to read the lesson. */
    public LessonRun run() {
        return run(1);
    }

    /** The same, with other luck. */
    public LessonRun run(long seed) {
        // Runs share nothing, and the longest lesson is two weeks.
        List<Result> results = Stream.of(before(), after())
                .parallel()
                .map(scenario -> scenario.withSeed(seed).run())
                .toList();
        return new LessonRun(this, results.get(0), results.get(1));
    }

    /** Runs both, and writes an HTML page with them side by side. The stream stays open. */
    public LessonRun report(long seed, OutputStream out) throws IOException {
        HtmlReport.Run before = HtmlReport.Run.of("Before", before().withSeed(seed))
                .explainedBy(new HtmlReport.Explanation("What goes wrong", whatGoesWrong, List.of()));
        HtmlReport.Run after = HtmlReport.Run.of("After", after().withSeed(seed))
                .explainedBy(new HtmlReport.Explanation("The fix", fix, diff()));
        HtmlReport.write(title, situation, List.of(before, after), out);
        return new LessonRun(this, before.result(), after.result());
    }

    /** The fix, as the lines of a unified diff. */
    public List<String> diff() {
        List<String> before = beforeYaml.lines().toList();
        return UnifiedDiffUtils.generateUnifiedDiff(
                BEFORE, AFTER, before, DiffUtils.diff(before, afterYaml.lines().toList()), DIFF_CONTEXT);
    }

    /**
     * Writes {@code before.yaml} and {@code after.yaml} into a folder, which is created if need be.
     *
     * @return the two files
     * @throws BadInputException if either is there already with other contents; nothing is written then
     */
    public List<Path> export(Path folder) throws IOException {
        Map<Path, byte[]> files = new LinkedHashMap<>();
        files.put(folder.resolve(BEFORE), beforeYaml.getBytes(StandardCharsets.UTF_8));
        files.put(folder.resolve(AFTER), afterYaml.getBytes(StandardCharsets.UTF_8));
        if (Files.exists(folder) && !Files.isDirectory(folder)) {
            throw new BadInputException(new Source(folder.toString(), 0), "is not a folder. Name another");
        }
        for (Map.Entry<Path, byte[]> file : files.entrySet()) {
            if (Files.exists(file.getKey(), LinkOption.NOFOLLOW_LINKS) && !holds(file.getKey(), file.getValue())) {
                throw new BadInputException(
                        new Source(file.getKey().toString(), 0),
                        "differs from this lesson's file, and will not be overwritten. Delete it, or name another"
                                + " folder");
            }
        }
        Files.createDirectories(folder);
        for (Map.Entry<Path, byte[]> file : files.entrySet()) {
            if (!Files.exists(file.getKey())) {
                Files.write(file.getKey(), file.getValue(), StandardOpenOption.CREATE_NEW);
            }
        }
        return List.copyOf(files.keySet());
    }

    private static boolean holds(Path file, byte[] contents) throws IOException {
        return Files.isRegularFile(file)
                && Files.size(file) == contents.length
                && Arrays.equals(Files.readAllBytes(file), contents);
    }

    @Override
    public String toString() {
        return "Lesson " + name;
    }
}
