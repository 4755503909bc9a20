package dev.podsim.conformance;

import static dev.podsim.conformance.KubeletFacts.between;
import static dev.podsim.conformance.KubeletFacts.since;

import dev.podsim.document.Mapping;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The runs of one container, at the times when its status first showed them. */
final class ContainerRuns {
    static final Comparator<ContainerRuns> BY_FIRST_START = Comparator.comparing(runs -> runs.starts.get(0));
    /** A deleted pod reports all its exits at once; {@code finishedAt} then tells their order. */
    static final Comparator<ContainerRuns> BY_FIRST_EXIT = Comparator.comparing(
            runs -> runs.exits.get(0), Comparator.comparingDouble(Exit::t).thenComparing(Exit::finishedAt));

    private record Exit(double t, int code, String finishedAt) {}

    private final List<Double> starts = new ArrayList<>();
    private final List<Exit> exits = new ArrayList<>();
    private int restarts;
    private boolean backedOff;

    void see(double t, Mapping status) {
        restarts = Fields.number(status, "restartCount");
        Mapping state = status.mapping("state");
        Mapping previous = status.mapping("lastState", "terminated");
        if (state.has("waiting")) {
            backedOff |= state.mapping("waiting").text("reason").equals("CrashLoopBackOff");
            if (!previous.isEmpty()) {
                // restartCount still numbers the run that has just ended.
                ended(t, restarts, previous);
            }
        } else if (!state.isEmpty()) {
            if (!previous.isEmpty() && restarts > 0) {
                ended(t, restarts - 1, previous);
            }
            began(t, restarts);
            if (state.has("terminated")) {
                ended(t, restarts, state.mapping("terminated"));
            }
        }
    }

    private void began(double t, int run) {
        while (starts.size() <= run) {
            starts.add(t);
        }
    }

    private void ended(double t, int run, Mapping terminated) {
        began(t, run);
        while (exits.size() <= run) {
            exits.add(new Exit(t, Integer.parseInt(terminated.text("exitCode")), terminated.text("finishedAt")));
        }
    }

    boolean hasStarted() {
        return !starts.isEmpty();
    }

    boolean hasExited() {
        return !exits.isEmpty();
    }

    Map<String, Object> summary(double bound, @Nullable Double deleted) {
        Map<String, Object> found = new LinkedHashMap<>();
        found.put("restarts", restarts);
        found.put("starts", since(bound, starts));
        found.put("exits", since(bound, exits.stream().map(Exit::t).toList()));
        found.put("everStarted", hasStarted());
        found.put("exitCodes", exits.stream().map(Exit::code).toList());
        found.put("backedOff", backedOff);
        found.put(
                "waits",
                IntStream.range(0, Math.min(exits.size(), starts.size() - 1))
                        .mapToObj(run -> between(exits.get(run).t(), starts.get(run + 1)))
                        .toList());
        if (deleted != null && hasExited()) {
            found.put(
                    "exitAfterDelete",
                    between(deleted, exits.get(exits.size() - 1).t()));
        }
        return found;
    }
}
