package dev.podsim.scenarios.check;

import java.util.List;
import java.util.Optional;
import java.util.Set;

/** One thing that happens to workloads in production. */
interface Drill {
    /** Where two find the same fault, the earlier one reports it. */
    static List<Drill> all() {
        return List.of(
                new RolloutDrill(),
                new DeletedPodDrill(),
                new DrainDrill(),
                new LostNodeDrill(),
                new SlowStartDrill(),
                new HangDrill(),
                new DeadlockDrill(),
                new BrokenReleaseDrill(),
                new SpikeDrill(),
                new MemoryDrill());
    }

    /** As findings and annotations name it. */
    String name();

    /** Those under which it is run, the mildest first; none if it does not apply. */
    List<Conditions> conditions(Bench bench);

    /** Empty if the workload was not sound to begin with. */
    Optional<Outcome> run(Bench bench, Conditions conditions);

    /** What happened, as the subject of "fails about 41 requests". */
    String event();

    /** A sentence on the threshold at which a fault that was found begins, or nothing. */
    default String threshold(Bench bench, Fault fault) {
        return "";
    }

    /** Tells what it can measure that is no finding. The faults are those that any drill found. */
    default void observe(Bench bench, Set<Fault> found, Notes notes) {}

    /** Takes a drill's notes. */
    interface Notes {
        void add(String text, boolean warning);
    }
}
