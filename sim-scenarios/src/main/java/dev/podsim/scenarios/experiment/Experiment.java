package dev.podsim.scenarios.experiment;

import dev.podsim.Scenario;
import dev.podsim.engine.Durations;
import dev.podsim.scenarios.text.Figures;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Runs scenarios on many seeds: the scenario's own, and those after it. All variants get the same seeds, and so the
 * same arrivals. Every method throws {@link dev.podsim.document.BadInputException} for a design or a run that is refused.
 */
public final class Experiment {
    /** The most variants of a sweep. */
    public static final int MOST_VARIANTS = 1_000;

    /** The most runs of all variants together. */
    public static final int MOST_RUNS = 100_000;

    private final int runs;
    private final Runner runner;

    private Experiment(int runs, Runner runner) {
        this.runs = runs;
        this.runner = runner;
    }

    /** So many runs of each variant, on all of this machine's cores. */
    public static Experiment ofRuns(int runs) {
        if (runs < 1 || runs > MOST_RUNS) {
            throw Refusals.of("the number of runs must be from 1 to " + Figures.count(MOST_RUNS) + ", not " + runs);
        }
        return new Experiment(runs, Runner.on(Workers.onAllCores()));
    }

    /** The same, run elsewhere. */
    public Experiment on(Runner elsewhere) {
        return new Experiment(runs, elsewhere);
    }

    /** One scenario as it is. */
    public Outcome repeat(Scenario scenario) {
        return run(List.of(Variant.of(scenario.name(), scenario)), scenario).get(0);
    }

    /** Two scenarios, both on the seeds of the first. */
    public Comparison compare(Scenario a, Scenario b) {
        checkSize(2);
        boolean namesakes = a.name().equals(b.name());
        List<Outcome> both = run(
                List.of(
                        Variant.of(a.name() + (namesakes ? " (A)" : ""), a),
                        Variant.of(b.name() + (namesakes ? " (B)" : ""), b)),
                a);
        return new Comparison(both.get(0), both.get(1));
    }

    /**
     * Every combination of the axes' values. It refuses a path that changes nothing, and a change to the requests or
     * limits of a container whose use of them no entry of {@code apps} describes.
     */
    public Sweep sweep(Scenario scenario, Axis... axes) {
        if (axes.length == 0) {
            throw Refusals.of("a sweep needs something to vary");
        }
        List<Axis> all = List.of(axes);
        checkSize(Variants.count(all));
        return new Sweep(all, run(Variants.of(scenario, all), scenario));
    }

    /** Looks for the value nearest the range's start at which the scenario's expectations hold on every seed. */
    public Tuning tune(Scenario scenario, Range range) {
        if (runs > MOST_RUNS / Search.MOST_TRIED) {
            throw Refusals.of("a search may have at most " + Figures.count(MOST_RUNS / Search.MOST_TRIED)
                    + " runs of each value, not " + Figures.count(runs));
        }
        if (Relevance.specOf(scenario).expect().isEmpty()
                && scenario.timeline().steps().stream().allMatch(step -> step.within() == Durations.NEVER)) {
            throw Refusals.of(scenario.name() + " expects nothing, so any value would do. Say what must hold, as in"
                    + " expect: {failed: {max: 0}}");
        }
        return new Search(range, axis -> sweep(scenario, axis).outcomes()).run();
    }

    private void checkSize(long variants) {
        if (variants > MOST_VARIANTS) {
            throw Refusals.of("there are more than the limit of " + Figures.count(MOST_VARIANTS)
                    + " variants, one for each combination. Try fewer values");
        }
        if (variants * runs > MOST_RUNS) {
            throw Refusals.of(Figures.count(variants, "variant") + " of " + Figures.count(runs, "run")
                    + " are more than the limit of " + Figures.count(MOST_RUNS) + " runs in all. Ask for fewer");
        }
    }

    private List<Outcome> run(List<Variant> variants, Scenario seeded) {
        List<Long> seeds =
                LongStream.range(0, runs).mapToObj(run -> seeded.seed() + run).toList();
        List<Sample> samples = runner.run(variants, seeds);
        return IntStream.range(0, variants.size())
                .mapToObj(index -> new Outcome(variants.get(index), samples.subList(index * runs, (index + 1) * runs)))
                .toList();
    }
}
