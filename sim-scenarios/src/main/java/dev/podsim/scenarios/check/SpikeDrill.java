package dev.podsim.scenarios.check;

import dev.podsim.Scenario;
import dev.podsim.api.Manifest;
import dev.podsim.api.meta.Quantity;
import dev.podsim.document.Mapping;
import dev.podsim.scenarios.text.Figures;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Twice the traffic. It is judged only if both the traffic and the CPU that a request takes are described. */
final class SpikeDrill implements Drill {
    private static final Duration BEGINS = Duration.ofSeconds(5);
    private static final Duration LASTS = Duration.ofSeconds(30);

    /** Costs from 10us to 10s, each a quarter above the last. */
    private static final int COSTS = 62;

    @Override
    public String name() {
        return "spike";
    }

    @Override
    public String event() {
        return "Twice the traffic for " + Figures.time(LASTS);
    }

    @Override
    public List<Conditions> conditions(Bench bench) {
        Description.Client client = bench.client();
        return client != null && client.described() && isCostDescribed(bench) ? List.of(Conditions.USUAL) : List.of();
    }

    private static boolean isCostDescribed(Bench bench) {
        return bench.described().mapping("cpu").has("perRequest");
    }

    @Override
    public Optional<Outcome> run(Bench bench, Conditions conditions) {
        double rate = Objects.requireNonNull(bench.client()).rate();
        List<Mapping> steps = List.of(
                Bench.step(Duration.ZERO, rate), Bench.step(BEGINS, 2 * rate), Bench.step(BEGINS.plus(LASTS), rate));
        Trial trial =
                bench.start(autoscaled(bench, bench.busy(conditions, steps).duration(Duration.ofMinutes(10))));
        trial.runFor(BEGINS.plus(LASTS));
        trial.rest();
        return Optional.of(trial.outcome()
                .counting(Fault.CPU_LIMIT, true)
                .seeing(
                        Fault.MEMORY_LIMIT,
                        bench.described().mapping("memory").has("perRequest") && MemoryDrill.wasKilled(trial)));
    }

    private static Scenario.Builder autoscaled(Bench bench, Scenario.Builder scenario) {
        return scenario.apply(
                bench.subject().scaler().map(Manifest::document).stream().toList());
    }

    @Override
    public void observe(Bench bench, Set<Fault> found, Notes notes) {
        if (bench.subject().scaler().isPresent()) {
            Trial trial = bench.start(autoscaled(bench, bench.quiet(Conditions.USUAL)));
            trial.simulation().cluster().events().stream()
                    .filter(event -> event.message().contains("missing request for"))
                    .findFirst()
                    .ifPresent(event -> notes.add(
                            "Its autoscaler never acts: "
                                    + event.message()
                                            .replaceFirst(".*(missing request for \\S+( in container \\S+)?).*", "$1")
                                    + ". Request what it usually uses.",
                            true));
        }
        long limit = bench.container().limits().cpuMillis();
        if (bench.client() != null && limit > 0 && !isCostDescribed(bench)) {
            Threshold.least(0, COSTS, index -> overloads(bench, cost(index)))
                    .ifPresent(index -> notes.add(
                            "At " + Wording.rate(2 * bench.rate()) + " and before any scaling, its CPU limit of "
                                    + Quantity.ofMillis(limit) + " makes requests time out if each takes "
                                    + Figures.latency(cost(index)) + " of CPU.",
                            false));
        }
    }

    private static Duration cost(int index) {
        BigDecimal nanos = BigDecimal.valueOf(10_000 * StrictMath.pow(1.25, index));
        return Duration.ofNanos(nanos.round(new MathContext(2)).longValue());
    }

    private static boolean overloads(Bench bench, Duration cost) {
        Trial trial = bench.start(bench.busy(Conditions.USUAL, Duration.ZERO, 2 * bench.rate())
                .app(bench.app().cpuPerRequest(cost)));
        return trial.runUntil(() -> trial.failed() > 0, Duration.ofSeconds(10));
    }
}
