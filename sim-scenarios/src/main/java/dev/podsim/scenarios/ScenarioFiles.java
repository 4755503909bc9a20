package dev.podsim.scenarios;

import dev.podsim.Scenario;
import dev.podsim.document.BadInputException;
import dev.podsim.document.JsonSchemas;
import dev.podsim.document.Mapping;
import dev.podsim.document.Problem;
import dev.podsim.scenarios.yaml.DocumentFormat;
import dev.podsim.scenarios.yaml.DocumentReader;
import dev.podsim.scenarios.yaml.Json;
import dev.podsim.spec.Action;
import dev.podsim.spec.Step;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;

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
        return load(file, warnings, each -> {});
    }

    /** The same, and tells {@code opened} of every file that it reads. */
    public static Scenario load(Path file, Consumer<Problem> warnings, Consumer<Path> opened) {
        String name = DocumentReader.nameOf(file);
        if (Files.isDirectory(file)) {
            throw ScenarioReader.noScenario(name, "is a folder, not a scenario file", name);
        }
        return new ScenarioReader(name, file.resolveSibling(""), warnings, opened).read(file);
    }

    /**
     * Reads a stream, such as standard input, and leaves it open.
     *
     * @param name what messages call it
     * @param baseDirectory what its paths are relative to
     */
    public static Scenario read(InputStream stream, String name, Path baseDirectory, Consumer<Problem> warnings) {
        return read(stream, name, baseDirectory, warnings, each -> {});
    }

    /** The same, and tells {@code opened} of every file that it reads. */
    public static Scenario read(
            InputStream stream, String name, Path baseDirectory, Consumer<Problem> warnings, Consumer<Path> opened) {
        return new ScenarioReader(name, baseDirectory, warnings, opened).read(DocumentReader.text(stream, name));
    }

    /** Reads a scenario that is written out. Its paths are relative to the working directory. Warnings are logged. */
    public static Scenario parse(String yaml) {
        return new ScenarioReader("<text>", Path.of(""), Warnings::log, each -> {}).read(yaml);
    }

    /** A JSON Schema of scenario files, for editors. It lets the manifests among a file's documents pass. */
    public static String schema() {
        Mapping isScenario = Mapping.of(
                "properties",
                Mapping.of("apiVersion", Mapping.of("const", ScenarioReader.API_VERSION)),
                "required",
                List.of("apiVersion"));
        Mapping schema = Mapping.of("$schema", "http://json-schema.org/draft-07/schema#")
                .with("title", "podsim scenario")
                .with("if", isScenario)
                .with("then", JsonSchemas.of(ScenarioReader::askAll));
        return Json.indented(schema, "  ", false);
    }

    /**
     * The text of one file, manifests included, that {@link #parse} reads as an equal scenario.
     *
     * @throws IllegalArgumentException if there is none: the scenario has Java code, or a step that takes files
     */
    public static String write(Scenario scenario) {
        String refusal = scenario + " cannot be written as one file: ";
        if (scenario.hasExtensions()) {
            throw new IllegalArgumentException(refusal + "it has a controller, a plugin or a policy in Java");
        }
        for (Step step : scenario.timeline().steps()) {
            if (step.action() instanceof Action.Kubectl kubectl
                    && kubectl.command().toString().matches("(?s)[^']* -f .*")) {
                throw new IllegalArgumentException(refusal + "the step `" + kubectl + "` needs files of its own");
            }
        }
        return scenario.toDocuments().stream().map(DocumentFormat::asWritten).collect(Collectors.joining("---\n"));
    }
}
