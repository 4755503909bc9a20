package dev.podsim.scenarios;

import dev.podsim.Scenario;
import dev.podsim.document.Problem;
import dev.podsim.scenarios.yaml.DocumentReader;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;

/**
 * Reads scenario files: one {@code kind: Scenario} document, and any number of manifests. Every method throws one
 * {@link BadInputException} with all that is wrong.
 */
public final class ScenarioFiles {
    private ScenarioFiles() {}

    /** Reads a file, and the files that it names. Warnings are logged. */
    public static Scenario load(Path file) {
        return load(file, Warnings::log);
    }

    /** Reads a file, and the files that it names, and tells {@code warnings} of skipped files and repeated keys. */
    public static Scenario load(Path file, Consumer<Problem> warnings) {
        String name = DocumentReader.nameOf(file);
        if (Files.isDirectory(file)) {
            throw ScenarioReader.noScenario(name, "is a folder, not a scenario file", name);
        }
        return new ScenarioReader(name, file.resolveSibling(""), warnings).read(DocumentReader.text(file));
    }

    /**
     * Reads a stream, such as standard input, and leaves it open.
     *
     * @param name what messages call it
     * @param baseDirectory what its paths are relative to
     */
    public static Scenario read(InputStream stream, String name, Path baseDirectory, Consumer<Problem> warnings) {
        return new ScenarioReader(name, baseDirectory, warnings).read(DocumentReader.text(stream, name));
    }

    /** Reads a scenario that is written out. Its paths are relative to the working directory. Warnings are logged. */
    public static Scenario parse(String yaml) {
        return new ScenarioReader("<text>", Path.of(""), Warnings::log).read(yaml);
    }
}
