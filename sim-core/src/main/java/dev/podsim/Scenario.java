package dev.podsim;

import dev.podsim.api.Manifest;
import dev.podsim.builder.AppBuilder;
import dev.podsim.builder.ClusterBuilder;
import dev.podsim.builder.DatabaseBuilder;
import dev.podsim.builder.DocumentBuilder;
import dev.podsim.builder.ExpectBuilder;
import dev.podsim.builder.NodesBuilder;
import dev.podsim.builder.QueueBuilder;
import dev.podsim.builder.TrafficBuilder;
import dev.podsim.document.Field;
import dev.podsim.document.Mapping;
import dev.podsim.document.Problems;
import dev.podsim.document.Sequence;
import dev.podsim.engine.Durations;
import dev.podsim.spec.Action;
import dev.podsim.spec.CrossReferences;
import dev.podsim.spec.Plan;
import dev.podsim.spec.ScenarioSpec;
import dev.podsim.spec.Step;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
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

        /** Adds manifests that were built in code. */
        public Builder apply(DocumentBuilder<?>... documents) {
            return apply(Stream.of(documents).map(DocumentBuilder::toDocument).toList());
        }

        /** How long the run lasts; by default, 11 minutes past the last step. */
        public Builder duration(Duration duration) {
            return spec(Mapping.of("duration", Durations.format(duration.toNanos())));
        }

        /** The source of all chance; by default 1. */
        public Builder seed(long seed) {
            return spec(Mapping.of("seed", seed));
        }

        /** The calendar time of t=0. */
        public Builder startTime(Instant time) {
            return spec(Mapping.of("startTime", time.toString()));
        }

        /** The manifests are applied at t=0, instead of having settled by then. */
        public Builder startEmpty() {
            return spec(Mapping.of("start", ScenarioSpec.Start.EMPTY.toString()));
        }

        /** Adds a group of nodes, in place of the default three. */
        public Builder nodes(NodesBuilder group) {
            return add("nodes", group);
        }

        /** Changes the cluster's own delays. */
        public Builder cluster(UnaryOperator<ClusterBuilder> settings) {
            return spec(Mapping.of(
                    "cluster", settings.apply(ClusterBuilder.defaults()).toDocument()));
        }

        /** Describes the processes whose image matches a glob. */
        public Builder app(String image, UnaryOperator<AppBuilder> description) {
            return app(description.apply(AppBuilder.ofImage(image)));
        }

        /** Describes some processes. Later descriptions are laid over earlier ones. */
        public Builder app(AppBuilder description) {
            return add("apps", description);
        }

        /** Adds a database that apps can call. */
        public Builder database(DatabaseBuilder database) {
            return add("databases", database);
        }

        /** Lets an HPA find a pod's requests per second under this name. */
        public Builder requestRateMetric(String metric) {
            return spec(Mapping.of("metrics", Mapping.of(metric, "requestRate")));
        }

        /** Adds a queue that apps can consume. */
        public Builder queue(QueueBuilder queue) {
            return add("queues", queue);
        }

        /** Lets an HPA find a queue's lag under this name. */
        public Builder queueLagMetric(String metric, String queue) {
            return spec(Mapping.of("metrics", Mapping.of(metric, Mapping.of("queue", queue))));
        }

        /** Adds requests from outside. */
        public Builder traffic(TrafficBuilder traffic) {
            return add("traffic", traffic);
        }

        /** Adds bounds that the run must keep in order to pass. */
        public Builder expect(UnaryOperator<ExpectBuilder> bounds) {
            return add("expect", bounds.apply(ExpectBuilder.always()));
        }

        /** Does something at a time. {@link Steps} has the actions. */
        public Builder at(Duration time, Action action) {
            return step(Step.at(time, action));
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

        private Builder add(String list, DocumentBuilder<?> entry) {
            // `expect` may have been given as a single map.
            Sequence earlier =
                    spec.get(list) instanceof Mapping single ? Sequence.EMPTY.plus(single) : spec.sequence(list);
            spec = spec.with(list, earlier.plus(entry.toDocument()));
            return this;
        }

        /** Builds it and runs it. */
        public Result run() {
            return build().run();
        }
    }
}
