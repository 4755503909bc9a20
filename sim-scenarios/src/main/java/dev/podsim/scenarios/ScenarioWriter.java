package dev.podsim.scenarios;

import dev.podsim.Scenario;
import dev.podsim.api.Manifest;
import dev.podsim.api.core.SecretValues;
import dev.podsim.document.Mapping;
import dev.podsim.document.Source;
import dev.podsim.kubectl.Command;
import dev.podsim.kubectl.Edit;
import dev.podsim.kubectl.Selection;
import dev.podsim.scenarios.yaml.DocumentFormat;
import dev.podsim.spec.Action;
import dev.podsim.spec.Step;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Writes a scenario out: whole as one text, or as files without the values of Secrets. */
final class ScenarioWriter {
    private final Path file;
    private final Map<Path, String> texts = new LinkedHashMap<>();

    private ScenarioWriter(Path file) {
        this.file = file;
    }

    static String text(Scenario scenario) {
        requireNoCode(scenario);
        for (Step step : scenario.timeline().steps()) {
            if (step.action() instanceof Action.Kubectl kubectl) {
                requireNoFiles(scenario, kubectl.command());
                if (kubectl.command() instanceof Edit.Patch patch && !patch.equals(patch.withoutSecretValues())) {
                    throw refusal(scenario, "the line of the step `" + kubectl + "` leaves out a Secret's values");
                }
            }
        }
        return stream(scenario.toDocuments());
    }

    static void save(Scenario scenario, Path file) throws IOException {
        requireNoCode(scenario);
        ScenarioWriter writer = new ScenarioWriter(file);
        List<Mapping> steps = new ArrayList<>();
        for (Step step : scenario.timeline().steps()) {
            steps.add(
                    step.action() instanceof Action.Kubectl kubectl
                            ? step.toDocument().with("kubectl", writer.line(scenario, kubectl.command()))
                            : step.toDocument());
        }
        List<Mapping> documents = new ArrayList<>(scenario.toDocuments());
        documents.replaceAll(SecretValues::removeFrom);
        if (!steps.isEmpty()) {
            documents.set(0, documents.get(0).edit("spec", spec -> spec.with("timeline", steps)));
        }
        writer.texts.put(file, stream(documents));
        for (Map.Entry<Path, String> text : writer.texts.entrySet()) {
            Files.writeString(text.getKey(), text.getValue());
        }
    }

    private String line(Scenario scenario, Command command) {
        if (command instanceof Command.Apply apply) {
            return new Command.Apply(moved(apply.manifests())).toString();
        } else if (command instanceof Command.Create create) {
            return new Command.Create(moved(create.manifests())).toString();
        } else if (command instanceof Command.Replace replace) {
            return new Command.Replace(moved(replace.manifests())).toString();
        } else if (command instanceof Command.Delete delete && delete.selection() instanceof Selection.Listed listed) {
            Selection selection = new Selection.Listed(moved(listed.manifests()));
            return new Command.Delete(selection, delete.options(), delete.ignoreNotFound()).toString();
        }
        requireNoFiles(scenario, command);
        return (command instanceof Edit.Patch patch ? patch.withoutSecretValues() : command).toString();
    }

    /** Gives a step's manifests a file of their own, which its line then names. */
    private List<Manifest> moved(List<Manifest> manifests) {
        String name = String.valueOf(file.getFileName()).replaceFirst("\\.ya?ml$", "") + ".step-" + (texts.size() + 1)
                + ".yaml";
        List<Mapping> documents = manifests.stream()
                .map(manifest -> SecretValues.removeFrom(manifest.document()).at(new Source(name, 0)))
                .toList();
        texts.put(file.resolveSibling(name), stream(documents));
        return documents.stream().map(Manifest::of).toList();
    }

    private static String stream(List<Mapping> documents) {
        return documents.stream().map(DocumentFormat::asWritten).collect(Collectors.joining("---\n"));
    }

    private static void requireNoCode(Scenario scenario) {
        if (scenario.hasExtensions()) {
            throw refusal(scenario, "it has a controller, a plugin or a policy in Java");
        }
    }

    private static void requireNoFiles(Scenario scenario, Command command) {
        if (command.toString().matches("(?s)[^']* -f .*")) {
            throw refusal(scenario, "the step `kubectl " + command + "` needs files of its own");
        }
    }

    private static IllegalArgumentException refusal(Scenario scenario, String why) {
        return new IllegalArgumentException(scenario + " cannot be written as one file: " + why);
    }
}
