package dev.podsim.cli;

import dev.podsim.scenarios.ScenarioFiles;
import picocli.CommandLine.Command;

/** {@code podsim schema}. */
@Command(name = "schema", description = "Print a JSON Schema of scenario files, for editors.", footer = """

                Example:
                  podsim schema > scenario.schema.json
                Then begin a scenario with this line:
                  # yaml-language-server: $schema=scenario.schema.json""")
final class SchemaCommand implements Runnable {
    private final Streams streams;

    SchemaCommand(Streams streams) {
        this.streams = streams;
    }

    @Override
    public void run() {
        streams.print(ScenarioFiles.schema());
    }
}
