package dev.podsim;

import dev.podsim.api.Manifest;
import dev.podsim.document.Field;
import dev.podsim.document.Mapping;
import dev.podsim.document.Problems;
import dev.podsim.spec.CrossReferences;
import dev.podsim.spec.Plan;
import dev.podsim.spec.ScenarioSpec;
import dev.podsim.spec.Step;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A cluster, the manifests on it, its traffic and what happens to it. It is an immutable value, the same whether it was
 * built or read from a file, and a run is a pure function of it: runs share nothing, and may go in parallel.
 */
public final class Scenario {
    private final Plan plan;

    private Scenario(Plan plan) {
        this.plan = plan;
    }

    /** Begins a scenario in which everything has its default. */
    public static Builder named(String name) {
        return new Builder(name);
    }

    public String name() {
        return plan.name();
    }

    public long seed() {
        return plan.spec().seed();
    }

    /** The same scenario with other luck. */
    public Scenario withSeed(long seed) {
        return new Scenario(plan.withSeed(seed));
    }

    /**
     * Brings the cluster to t=0, to be watched or run from there.
     *
     * @throws BadInputException if the manifests cannot be applied
     */
    public Simulation start() {
        return new Simulation(plan);
    }

    /**
     * Runs it from start to end.
     *
     * @throws BadInputException if a step is rejected, or the scenario names something that never exists
     */
    public Result run() {
        return start().finish();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Scenario scenario && plan.equals(scenario.plan);
    }

    @Override
    public int hashCode() {
        return plan.hashCode();
    }

    @Override
    public String toString() {
        return "Scenario " + name();
    }

    /** Collects the parts of a scenario. Nothing is validated until {@link #build}. */
    public static final class Builder {
        private final String name;
        private final List<Mapping> manifests = new ArrayList<>();
        private final List<Step> timeline = new ArrayList<>();
        private Mapping spec = Mapping.EMPTY;

        private Builder(String name) {
            this.name = name;
        }

        /** Sets fields of {@code spec} as a scenario file would, other than {@code manifests} and {@code timeline}. */
        public Builder spec(Mapping fields) {
            spec = spec.mergedWith(fields);
            return this;
        }

        /** Adds manifests, to be applied at the start. */
        public Builder apply(List<Mapping> documents) {
            manifests.addAll(documents);
            return this;
        }

        /** Adds a step to the timeline. */
        public Builder step(Step step) {
            timeline.add(step);
            return this;
        }

        /**
         * Validates the scenario.
         *
         * @throws BadInputException with everything that is wrong with it
         */
        public Scenario build() {
            Problems problems = new Problems();
            ScenarioSpec decoded = ScenarioSpec.decode(
                    Field.root(Mapping.of("spec", spec), "", problems).get("spec"));
            List<Manifest> valid = new ArrayList<>();
            manifests.forEach(document -> problems.collect(() -> valid.add(Manifest.of(document))));
            Plan plan = new Plan(name, decoded, valid, timeline);
            if (problems.count() == 0) {
                CrossReferences.check(plan, problems);
            }
            problems.throwIfAny();
            return new Scenario(plan);
        }

        /** Builds it and runs it. */
        public Result run() {
            return build().run();
        }
    }
}
