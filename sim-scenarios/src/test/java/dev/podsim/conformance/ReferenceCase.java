package dev.podsim.conformance;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.podsim.Scenario;
import dev.podsim.Simulation;
import dev.podsim.result.WatchEvent;
import dev.podsim.scenarios.ScenarioFiles;
import dev.podsim.scenarios.output.ResultJson;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A scenario and its known answers. The folder above it names the kind of evidence that they come from. */
record ReferenceCase(Path folder) {
    private static final Path ROOT = Path.of("src/test/resources/conformance");
    private static final ObjectMapper JSON = new ObjectMapper();

    static List<ReferenceCase> all() throws IOException {
        try (Stream<Path> files = Files.walk(ROOT)) {
            return files.filter(file -> file.endsWith("scenario.yaml"))
                    .sorted()
                    .map(file -> new ReferenceCase(file.getParent()))
                    .toList();
        }
    }

    static ReferenceCase at(String path) {
        return new ReferenceCase(ROOT.resolve(path));
    }

    String name() {
        return folder.getFileName().toString();
    }

    /** {@code evidence/name}. */
    String path() {
        return folder.getParent().getFileName() + "/" + name();
    }

    Scenario scenario() {
        return ScenarioFiles.load(folder.resolve("scenario.yaml"));
    }

    List<Expected> expected() throws IOException {
        return JSON.readTree(folder.resolve("expected.json").toFile())
                .required("expect")
                .valueStream()
                .map(Expected::new)
                .toList();
    }

    /** Runs a scenario, and says how its outcome differs from the known answers. */
    List<String> differences(Scenario scenario) throws IOException {
        List<Expected> expected = expected();
        List<WatchEvent> events = new ArrayList<>();
        Simulation simulation = scenario.start();
        if (expected.stream().anyMatch(Expected::needsTrace)) {
            simulation.watch(events::add);
        }
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        ResultJson.write(simulation.finish(), printed);
        JsonNode result = JSON.readTree(printed.toByteArray());
        JsonNode facts = JSON.valueToTree(Facts.of(events));
        return expected.stream()
                .flatMap(entry -> entry.difference(facts, result).stream())
                .toList();
    }
}
