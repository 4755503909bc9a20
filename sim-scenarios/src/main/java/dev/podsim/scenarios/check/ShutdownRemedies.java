package dev.podsim.scenarios.check;

import dev.podsim.api.core.Hook;
import dev.podsim.document.Mapping;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Patches that keep a pod serving until routing has let go of it. A hook's command is never replaced. */
final class ShutdownRemedies {
    /** The first outlasts a kube-proxy that takes 3 s for a sync, and has just begun one. */
    private static final List<Integer> SLEEPS = List.of(8, 15, 30, 60, 120);

    /** What the grace period leaves the process after the sleep. */
    private static final int TO_FINISH = 10;

    private static final int USUAL_GRACE = 30;

    private ShutdownRemedies() {}

    static List<Patch> patches(Bench bench) {
        int grace = bench.subject().pod().terminationGracePeriodSeconds();
        Hook hook = bench.container().preStop();
        List<Patch> patches = new ArrayList<>();
        if (hook != null) {
            int longer = grace < USUAL_GRACE ? USUAL_GRACE : 2 * Math.min(grace, 1800);
            patches.add(Templates.pod(bench, Mapping.of("terminationGracePeriodSeconds", longer)));
        }
        for (int seconds : SLEEPS) {
            Mapping handler = sleeping(hook, seconds);
            if (handler != null) {
                Mapping pod = Templates.container(bench, Mapping.of("lifecycle", Mapping.of("preStop", handler)));
                patches.add(Templates.pod(bench, withGrace(pod, grace, seconds + TO_FINISH)));
            }
        }
        Mapping shortest = sleeping(hook, SLEEPS.get(0));
        if (shortest != null) {
            // For requests that take longer than the grace period.
            Mapping pod = Templates.container(bench, Mapping.of("lifecycle", Mapping.of("preStop", shortest)));
            Stream.of(60, 180, 600).forEach(longer -> patches.add(Templates.pod(bench, withGrace(pod, grace, longer))));
        }
        return patches.stream().distinct().toList();
    }

    private static Mapping withGrace(Mapping pod, int grace, int needed) {
        return grace < needed ? pod.with("terminationGracePeriodSeconds", needed) : pod;
    }

    /** The hook with a sleep of this length; null if it has none to change. */
    private static @Nullable Mapping sleeping(@Nullable Hook hook, int seconds) {
        if (hook == null || hook instanceof Hook.Sleep) {
            return Mapping.of("sleep", Mapping.of("seconds", seconds));
        }
        if (!(hook instanceof Hook.Exec exec)) {
            return null;
        }
        // Joined by what no argument holds, and the pattern takes for a space.
        String line = String.join("\u000b", exec.command());
        Matcher sleep = Hook.Exec.SLEEP.matcher(line);
        if (!sleep.find()) {
            return null;
        }
        String longer = line.substring(0, sleep.start(1)) + seconds + line.substring(sleep.end(2));
        return Mapping.of("exec", Mapping.of("command", List.of(longer.split("\u000b", -1))));
    }
}
