package dev.podsim.cli;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import sun.misc.Signal;
import sun.misc.SignalHandler;

/**
 * Catches Ctrl-C and SIGTERM until it is closed. Unlike a shutdown hook, it leaves the command its exit status, and lets a
 * second Ctrl-C end the process.
 */
final class Interrupts implements AutoCloseable {
    private final CompletableFuture<String> first = new CompletableFuture<>();
    private final Map<Signal, SignalHandler> earlier = new LinkedHashMap<>();

    Interrupts() {
        for (String name : List.of("INT", "TERM")) {
            Signal signal = new Signal(name);
            try {
                earlier.put(signal, Signal.handle(signal, caught -> first.complete(name)));
            } catch (IllegalArgumentException e) {
                // With -Xrs the JVM leaves signals to the system.
            }
        }
    }

    CompletableFuture<String> first() {
        return first;
    }

    @Override
    public void close() {
        earlier.forEach(Signal::handle);
    }
}
