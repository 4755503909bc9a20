package dev.podsim.api.core;

import dev.podsim.document.Field;
import java.util.List;
import java.util.regex.Pattern;

/** A postStart or preStop handler. */
public sealed interface Hook {
    /** The kubelet's own sleep. */
    record Sleep(int seconds) implements Hook {}

    /** A command, run in the container. */
    record Exec(List<String> command) implements Hook {
        /** Finds {@code sleep 5} in a command line: the number, and its unit if it has one. */
        public static final Pattern SLEEP =
                Pattern.compile("(?:^|[\\s;&|/'\"(])sleep\\s+(\\d{1,6}(?:\\.\\d{1,9})?)([smh]?)\\b");
    }

    /** A request to the container. */
    record HttpGet() implements Hook {}

    /** Reads a handler of a pod whose grace period is given. */
    static Hook decode(Field hook, int graceSeconds) {
        return switch (Handlers.exactlyOne(hook, new String[] {"httpGet", "exec", "sleep", "tcpSocket"})) {
            case "sleep" -> {
                Field seconds = hook.get("sleep").get("seconds");
                if (seconds.count(0) > graceSeconds) {
                    seconds.reject("must be non-negative and less than terminationGracePeriodSeconds (" + graceSeconds
                            + "). Shorten the sleep, or lengthen the grace period");
                }
                yield new Sleep(seconds.count(0));
            }
            case "exec" -> new Exec(Handlers.command(hook.get("exec")));
            case "tcpSocket" -> new Sleep(0); // accepted by the API server, and fails at once
            default -> {
                Handlers.port(hook.get("httpGet"));
                yield new HttpGet();
            }
        };
    }
}
