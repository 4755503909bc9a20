package dev.podsim.scenarios.check;

import dev.podsim.Scenario;
import dev.podsim.result.Cause;
import dev.podsim.result.CauseCount;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The failed requests of one trial, and the faults that its drill sees in it. */
final class Outcome {
    private final List<CauseCount> causes;
    private final Supplier<Scenario> scenario;
    private final Set<Fault> faults = EnumSet.noneOf(Fault.class);

    Outcome(List<CauseCount> causes, Supplier<Scenario> scenario) {
        this.causes = causes;
        this.scenario = scenario;
    }

    /** Sees a fault if the condition holds. */
    Outcome seeing(Fault fault, boolean condition) {
        if (condition) {
            faults.add(fault);
        }
        return this;
    }

    /** Sees a fault if it is judged, and has cost any request. */
    Outcome counting(Fault fault, boolean judged) {
        return seeing(fault, judged && failed(fault) > 0);
    }

    /** Without the failures that no manifest can prevent. */
    Outcome forgiving(Cause... forgiven) {
        return new Outcome(
                causes.stream()
                        .filter(count -> !List.of(forgiven).contains(count.cause()))
                        .toList(),
                scenario);
    }

    Set<Fault> faults() {
        return faults;
    }

    long failed(Fault fault) {
        return of(fault).mapToLong(CauseCount::failed).sum();
    }

    /** That of most of the requests that the fault cost. */
    String cause(Fault fault) {
        return fault.namesItsCause()
                ? fault.cause()
                : of(fault).findFirst().map(count -> count.cause().toString()).orElse(fault.cause());
    }

    /** The trial as an ordinary scenario. */
    Scenario scenario() {
        return scenario.get();
    }

    private Stream<CauseCount> of(Fault fault) {
        return causes.stream().filter(count -> fault.costs(count.cause()));
    }
}
