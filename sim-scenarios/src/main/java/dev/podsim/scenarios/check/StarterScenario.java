package dev.podsim.scenarios.check;

import dev.podsim.Scenario;
import dev.podsim.Steps;
import dev.podsim.api.core.SecretValues;
import dev.podsim.api.core.Service;
import dev.podsim.document.BadInputException;
import dev.podsim.document.Mapping;
import dev.podsim.document.Value;
import dev.podsim.scenarios.ManifestFiles;
import dev.podsim.scenarios.remedy.Inventory;
import dev.podsim.scenarios.remedy.Subject;
import dev.podsim.scenarios.yaml.DocumentFormat;
import dev.podsim.spec.Step;
import java.io.File;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** {@code podsim init}: a commented scenario for some manifests, which runs as it is. */
public final class StarterScenario {
    /** More are listed in comments, so that the first run is quick to read. */
    private static final int MOST_DRIVEN = 1;

    private StarterScenario() {}

    /**
     * The text of the scenario. It names the paths, and holds what came from standard input or a pipe, without
     * the values of Secrets.
     *
     * @throws BadInputException if a manifest is invalid
     */
    public static String of(ManifestFiles files) {
        List<Subject> subjects = new Inventory(
                        Scenario.named("init").apply(files.manifests()).build().manifests())
                .subjects().stream()
                        .filter(Subject::hasPods)
                        .sorted(Comparator.comparingInt(StarterScenario::rank))
                        .toList();
        List<String> named = files.lastingPaths().stream()
                .map(path -> path.toString().replace(File.separatorChar, '/'))
                .toList();
        StringBuilder text = new StringBuilder("""
                # Save this in the folder that you ran `podsim init` in, and give it to `podsim run`.
                apiVersion: podsim/v1
                kind: Scenario
                metadata: {name: deploy}
                spec:
                """);
        text.append("  manifests: ").append(flow(named)).append("\n  duration: 5m\n");
        text.append(
                "\n  # What a manifest cannot say. These are guesses: put in what you know of each app.\n  apps:\n");
        subjects.forEach(subject -> text.append(app(subject, subject.equals(subjects.get(0)))));
        List<Subject> served =
                subjects.stream().filter(subject -> entranceOf(subject) != null).toList();
        text.append(
                "\n  # Requests from outside. `connections: {keepAlive: 8}` and `retries: 2` change much.\n  traffic:\n");
        list(
                served,
                subject -> Mapping.of(
                        "service", Objects.requireNonNull(entranceOf(subject)).target(), "rate", "100/s"),
                text);
        text.append("\n  # Any kubectl line that changes something; or nodeDown, hang or crash.\n  timeline:\n");
        list(subjects.stream().filter(Subject::rolls).toList(), StarterScenario::restart, text);
        text.append("\n  # The exit status is 1 if this does not hold.\n")
                .append(served.isEmpty() ? "  expect: {restarts: {max: 0}}\n" : "  expect: {failed: {max: 0}}\n");
        files.manifests().stream()
                .filter(manifest -> ManifestFiles.isStream(manifest.source().file()))
                .map(SecretValues::removeFrom)
                .forEach(manifest -> text.append("---\n").append(DocumentFormat.asWritten(manifest)));
        return text.toString();
    }

    /** What the outside world calls comes first. */
    private static int rank(Subject subject) {
        Subject.Entrance entrance = entranceOf(subject);
        if (entrance == null || !subject.rolls() || subject.isSingleton()) {
            return 2;
        }
        return subject.entrances().stream()
                        .anyMatch(each -> ((Service) each.service().object()).hasNodePorts())
                ? 0
                : 1;
    }

    private static Subject.@Nullable Entrance entranceOf(Subject subject) {
        return Description.NONE
                .clientOf(subject)
                .map(Description.Client::entrance)
                .orElse(null);
    }

    private static String app(Subject subject, boolean explained) {
        String container = subject.container(entranceOf(subject)).name();
        if (!explained) {
            return "    - "
                    + flow(Mapping.of(
                            "workload",
                            subject.reference(),
                            "container",
                            container,
                            "startup",
                            "2s",
                            "onSigterm",
                            "drain"))
                    + "\n";
        }
        return "    - workload: " + flow(subject.reference()) + "\n      container: " + flow(container) + "\n" + """
                      startup: 2s               # until its port opens
                      cpu: {perRequest: 200us}  # against its CPU limit
                      wait: 20ms                # the rest of a request, off the CPU
                      onSigterm: drain          # finishes its requests; or exit, or ignore
                """;
    }

    private static Mapping restart(Subject subject) {
        return Step.at(Duration.ofSeconds(30), Steps.rolloutRestart(subject.reference()))
                .toDocument();
    }

    private static void list(List<Subject> subjects, Function<Subject, Mapping> entry, StringBuilder text) {
        for (int i = 0; i < subjects.size(); i++) {
            text.append(i < MOST_DRIVEN ? "    - " : "    # - ")
                    .append(flow(entry.apply(subjects.get(i))))
                    .append('\n');
        }
    }

    private static String flow(Object value) {
        return DocumentFormat.onOneLine(Value.of(value));
    }
}
