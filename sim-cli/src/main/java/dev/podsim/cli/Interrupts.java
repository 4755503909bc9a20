package dev.podsim.cli;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jline.utils.Signals;

/**
 * Catches Ctrl-C and SIGTERM until it is closed. Unlike a shutdown hook, it leaves the command its exit status, and lets a
 * second Ctrl-C end the process.
 */
final class Interrupts implements AutoCloseable {
    private final CompletableFuture<String> first = new CompletableFuture<>();
    private final Map<String, Object> earlier = new LinkedHashMap<>();

    Interrupts() {
        for (String name : List.of("INT", "TERM")) {
            earlier.put(name, Signals.register(name, () -> first.complete(name)));
        }
    }

    CompletableFuture<String> first() {
        return first;
    }

    @Override
    public void close() {
        earlier.forEach(Signals::unregister);
    }
}
