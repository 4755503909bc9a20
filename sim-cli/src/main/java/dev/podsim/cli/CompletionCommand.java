package dev.podsim.cli;

import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** {@code podsim completion}. */
@Command(
        name = "completion",
        description = "Print a script that completes podsim's commands in bash and zsh.",
        footer = {"", "Example:", "  source <(podsim completion)"})
final class CompletionCommand implements Runnable {
    @Spec
    private CommandSpec spec;

    private final Streams streams;

    CompletionCommand(Streams streams) {
        this.streams = streams;
    }

    @Override
    public void run() {
        streams.print(AutoComplete.bash("podsim", spec.root().commandLine()) + "\n");
    }
}
