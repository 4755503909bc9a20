package dev.podsim.cli;

import dev.podsim.scenarios.check.StarterScenario;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code podsim init}. */
@Command(
        name = "init",
        description = "Print a commented scenario for some manifests, to edit.",
        footer = {"", "Example:", "  podsim init k8s/ > deploy.yaml", "  podsim run deploy.yaml"})
final class InitCommand implements Callable<Integer> {
    @Mixin
    private final ManifestPaths input = new ManifestPaths();

    private final Streams streams;

    InitCommand(Streams streams) {
        this.streams = streams;
    }

    @Override
    public Integer call() {
        String scenario = StarterScenario.of(input.paths(), input.read(streams));
        try {
            streams.print(scenario);
        } catch (IOException e) {
            throw OutputFile.unwritable("standard output", e);
        }
        return ExitStatus.OK;
    }
}
