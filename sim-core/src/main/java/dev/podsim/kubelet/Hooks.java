package dev.podsim.kubelet;

import dev.podsim.api.core.Hook;
import dev.podsim.engine.Distribution;
import dev.podsim.engine.Durations;
import dev.podsim.engine.RandomStream;
import java.util.regex.MatchResult;
import org.jspecify.annotations.Nullable;

/** How long a postStart or preStop hook takes. */
final class Hooks {

    private Hooks() {}

    /** A sleep, the kubelet's or in the command, speaks for itself. Any other hook takes {@code otherwise}. */
    static long duration(@Nullable Hook hook, Distribution otherwise, RandomStream random) {
        if (hook == null) {
            return 0;
        }
        if (hook instanceof Hook.Sleep sleep) {
            return sleep.seconds() * Durations.SECOND;
        }
        String command = hook instanceof Hook.Exec exec ? String.join(" ", exec.command()) : "";
        return Hook.Exec.SLEEP
                .matcher(command)
                .results()
                .mapToLong(Hooks::lengthOf)
                .reduce(Durations::plus)
                .orElseGet(() -> otherwise.sample(random));
    }

    private static long lengthOf(MatchResult sleep) {
        if (sleep.group(1).equals("infinity")) {
            return Durations.LONGEST;
        }
        long unit = Durations.parse("1" + (sleep.group(2).isEmpty() ? "s" : sleep.group(2)));
        return Math.min(Durations.LONGEST, Math.round(Double.parseDouble(sleep.group(1)) * unit));
    }
}
