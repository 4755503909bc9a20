package dev.podsim.kubelet;

import dev.podsim.api.core.Probe;
import dev.podsim.workload.ProbeAnswer;
import java.util.function.Supplier;

/** The message of an Unhealthy Event. It is a value, so that a repeat is known without writing it out. */
record ProbeFailure(Probe.Type type, Probe probe, String ip, int port, ProbeAnswer answer) implements Supplier<String> {
    @Override
    public String get() {
        return type + " probe failed: " + describe(ip + ":" + port);
    }

    private String describe(String address) {
        String refused = "dial tcp " + address + ": connect: connection refused";
        String get = "Get \"http://" + address + probe.path() + "\": ";
        return switch (probe.handler()) {
            case tcpSocket -> refused;
            case exec ->
                answer == ProbeAnswer.SILENCE
                        ? "command timed out after " + probe.timeoutSeconds() + "s"
                        : "command exited with 1";
            case grpc ->
                answer == ProbeAnswer.UNAVAILABLE
                        ? "service unhealthy (responded with \"NOT_SERVING\")"
                        : "timeout: failed to connect service \"" + address + "\" within " + probe.timeoutSeconds()
                                + "s";
            case httpGet ->
                switch (answer) {
                    case UNAVAILABLE -> "HTTP probe failed with statuscode: 503";
                    case REFUSED -> get + refused;
                    default -> get + "context deadline exceeded (Client.Timeout exceeded while awaiting headers)";
                };
        };
    }
}
