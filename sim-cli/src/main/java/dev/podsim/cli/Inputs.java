package dev.podsim.cli;

import dev.podsim.Scenario;
import dev.podsim.api.Manifest;
import dev.podsim.kubectl.Command;
import dev.podsim.scenarios.ManifestFiles;
import dev.podsim.spec.Action;
import dev.podsim.spec.Step;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The files that a command has read, none of which it may replace. */
record Inputs(List<Path> files) {

    /** The scenario's own file, and those that hold its manifests and its steps'. */
    static Inputs of(Path file, Scenario scenario) {
        Stream<Manifest> ofSteps = scenario.timeline().steps().stream().flatMap(step -> manifestsOf(step).stream());
        return new Inputs(List.of(file))
                .and(named(Stream.concat(scenario.manifests().stream(), ofSteps)
                        .map(manifest -> manifest.document().source().file())));
    }

    static Inputs of(ManifestFiles read) {
        return named(read.texts().keySet().stream());
    }

    private static Inputs named(Stream<String> sources) {
        return new Inputs(sources.distinct()
                .filter(name -> !name.equals(ManifestFiles.STANDARD_INPUT))
                .map(Path::of)
                .toList());
    }

    private static List<Manifest> manifestsOf(Step step) {
        Command command = step.action() instanceof Action.Kubectl kubectl ? kubectl.command() : null;
        if (command instanceof Command.Apply apply) {
            return apply.manifests();
        }
        if (command instanceof Command.Create create) {
            return create.manifests();
        }
        return command instanceof Command.Replace replace ? replace.manifests() : List.of();
    }

    Inputs and(Inputs more) {
        return new Inputs(Stream.concat(files.stream(), more.files.stream()).toList());
    }

    /** With their links followed. */
    Set<Path> realPaths() throws IOException {
        Set<Path> real = new HashSet<>();
        for (Path file : files) {
            if (Files.isRegularFile(file)) {
                real.add(file.toRealPath());
            }
        }
        return real;
    }

    /** Whether none was a pipe. */
    boolean canBeReadAgain() {
        return files.stream().allMatch(file -> !Streams.isStandard(file) && Files.isRegularFile(file));
    }
}
