package dev.podsim.scenarios.remedy;

import dev.podsim.api.core.Container;
import dev.podsim.document.Mapping;
import dev.podsim.spec.App;
import dev.podsim.spec.AppRule;
import dev.podsim.spec.Call;
import dev.podsim.spec.WorkloadName;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/** A scenario's {@code apps}: what they say of a container, and where to change that. */
final class AppEntries {
    private final List<AppRule> rules;
    private final Situation situation;

    /** A remedy's own entries come behind these, and may yet be dropped, so no patch counts on them. */
    private final int written;

    AppEntries(Situation situation, int written) {
        this.situation = situation;
        this.written = written;
        rules = situation.spec().apps();
    }

    App of(TargetContainer target) {
        return App.of(fieldsOf(target));
    }

    /** Whether an entry says so. A Job's container exits by default. */
    boolean neverExits(TargetContainer target) {
        return fieldsOf(target).text("exit").equals("never");
    }

    private Mapping fieldsOf(TargetContainer target) {
        return matching(target).mapToObj(index -> rules.get(index).fields()).reduce(Mapping.EMPTY, Mapping::mergedWith);
    }

    /** Edits the container's own entry, if no later one overrules that. Otherwise it adds an entry. */
    List<Patch> set(TargetContainer target, Mapping fields) {
        int last = matching(target)
                .filter(index -> fields.entries().keySet().stream()
                        .anyMatch(rules.get(index).fields()::has))
                .max()
                .orElse(0);
        OptionalInt own = matching(target)
                .filter(index -> index >= last && index < written && isOnlyAbout(rules.get(index), target))
                .findFirst();
        Mapping entry = Mapping.of(
                "workload",
                target.subject().reference(),
                "container",
                target.container().name());
        return List.of(
                own.isPresent()
                        ? Patch.ofEntry("spec.apps[" + own.getAsInt() + "]", fields)
                        : Patch.addingEntry("spec.apps", entry.withAll(fields)));
    }

    /** An entry for one tag of an image would not hold for the next release. */
    private boolean isOnlyAbout(AppRule rule, TargetContainer target) {
        return rule.image().pattern().endsWith("*")
                && situation.latest().withPods().allMatch(object -> {
                    WorkloadName workload = new WorkloadName(object.kind().name(), object.key());
                    return Subject.podOf(object).containers().stream()
                            .filter(container -> rule.matches(workload, container.name(), container.image()))
                            .allMatch(container ->
                                    workload.equals(target.subject().workloadName())
                                            && container
                                                    .name()
                                                    .equals(target.container().name()));
                });
    }

    /** The calls of a container, which are those of the last entry that has any. */
    List<Caller> callsOf(TargetContainer target) {
        return matching(target)
                .filter(index -> rules.get(index).fields().has("calls"))
                .boxed()
                .reduce((earlier, later) -> later)
                .map(index -> callsIn(index, target.subject().toString()))
                .orElse(List.of());
    }

    List<Caller> allCalls() {
        return IntStream.range(0, rules.size())
                .boxed()
                .flatMap(index -> callsIn(index, rules.get(index).subject()).stream())
                .toList();
    }

    private List<Caller> callsIn(int index, String owner) {
        List<Caller> callers = new ArrayList<>();
        for (Call call : App.of(rules.get(index).fields()).calls()) {
            String called = call.target() instanceof Call.Pool pool
                    ? pool.database()
                    : call.target().toString();
            callers.add(new Caller(
                    "spec.apps[" + index + "].calls[" + callers.size() + "]",
                    "the call from " + owner + " to " + called,
                    call.client(),
                    call));
        }
        return callers;
    }

    private IntStream matching(TargetContainer target) {
        Container container = target.container();
        return IntStream.range(0, rules.size())
                .filter(index ->
                        rules.get(index).matches(target.subject().workloadName(), container.name(), container.image()));
    }
}
