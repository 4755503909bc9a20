package dev.podsim.cli;

import dev.podsim.document.BadInputException;
import dev.podsim.document.Source;
import dev.podsim.scenarios.output.ResultJson;
import dev.podsim.scenarios.profile.Profile;
import dev.podsim.scenarios.profile.Profiler;
import java.time.Duration;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code podsim profile}. */
@Command(
        name = "profile",
        description = "Start a real server, measure it, and print an entry for apps.",
        showEndOfOptionsDelimiterInUsageHelp = true,
        sortOptions = false,
        footer = {"", "Example:", "  podsim profile --url /orders --ready /health -- java -jar orders.jar"})
final class ProfileCommand implements Callable<Integer> {
    @Option(names = "--url", paramLabel = "PATH", required = true, description = "The path of the requests to measure.")
    private String url;

    @Option(
            names = "--ready",
            paramLabel = "PATH",
            description = "The path that answers once it is ready. Default: it is ready when it listens.")
    private String ready = "";

    @Option(names = "--port", paramLabel = "N", description = "The server's own port. Default: a free one, in $$PORT.")
    private int port;

    @Option(names = "--rate", paramLabel = "R", description = "Send at most R requests a second. Default: 3000.")
    private String rate = "0";

    @Option(names = "--seconds", paramLabel = "N", description = "Send requests for N seconds. Default: 45.")
    private int seconds = 45;

    @Option(names = "--image", paramLabel = "GLOB", description = "The images that the entry is for.")
    private String image = "*";

    @Option(names = "--json", description = "Print the entry as one JSON object.")
    private boolean json;

    @Parameters(paramLabel = "COMMAND", arity = "1..*", description = "Starts the server in the foreground.")
    private String[] command;

    private final Streams streams;

    ProfileCommand(Streams streams) {
        this.streams = streams;
    }

    @Override
    public Integer call() throws InterruptedException {
        if (!rate.matches("\\d{1,6}(\\.\\d+)?(/s)?")) {
            throw new BadInputException(
                    Source.NONE, "--rate must be a number of requests a second, such as 200 or 200/s");
        }
        Profile profile = Profiler.of(command)
                .url(url)
                .ready(ready)
                .port(port)
                .rate(Double.parseDouble(rate.replace("/s", "")))
                .load(Duration.ofSeconds(seconds))
                .image(image)
                .onProgress(streams::complain)
                .run();
        streams.print(json ? ResultJson.text(profile.toDocument()) : profile.toYaml());
        return 0;
    }
}
