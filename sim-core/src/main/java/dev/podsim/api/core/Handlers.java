package dev.podsim.api.core;

import dev.podsim.document.Field;
import java.util.List;

/** What probes and hooks share. */
final class Handlers {
    private Handlers() {}

    /** The one handler that is present as a field. */
    static <T> T exactlyOne(Field holder, T[] choices) {
        return Choices.exactlyOne(holder, "handler type", choices);
    }

    static List<String> command(Field exec) {
        Field command = exec.get("command");
        if (command.items().isEmpty()) {
            command.reject("is required");
        }
        return command.texts();
    }

    /** The port of a handler that uses the network. */
    static PortRef port(Field action) {
        Field scheme = action.get("scheme");
        if (!scheme.text().isEmpty()) {
            scheme.oneOf("HTTP", "HTTPS");
        }
        return PortRef.decode(action.get("port").required());
    }
}
