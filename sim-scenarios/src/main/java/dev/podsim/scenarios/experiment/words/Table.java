package dev.podsim.scenarios.experiment.words;

import dev.podsim.scenarios.experiment.Axis;
import dev.podsim.scenarios.experiment.Comparison;
import dev.podsim.scenarios.experiment.Estimate;
import dev.podsim.scenarios.experiment.Metric;
import dev.podsim.scenarios.experiment.Outcome;
import dev.podsim.scenarios.experiment.Study;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A study's figures in words, for a terminal or a page. The first column names the rows. */
public record Table(List<Column> columns) {
    private static final String INTERVAL = "95% interval";

    /** Where room is short, the columns of the highest {@code rank} go first. Those of 0 stay. */
    public record Column(String title, int rank, List<String> cells) {}

    /** A row for each variant; for a comparison, a row for each figure. */
    public static Table of(Study study) {
        return study instanceof Comparison comparison ? sideBySide(comparison) : byVariant(study);
    }

    /** How many rows it has. */
    public int rows() {
        return columns.get(0).cells().size();
    }

    /** The two figures that are always shown. */
    static List<Metric> mainMetricsOf(Study study) {
        return study.outcomes().stream().anyMatch(outcome -> outcome.requests() > 0)
                ? List.of(Metric.errorRate, Metric.p99Ms)
                : List.of(Metric.restarts, Metric.peakNodes);
    }

    /** The main figures, and every other that is not the same throughout. */
    public static List<Metric> metricsOf(Study study) {
        List<Metric> main = mainMetricsOf(study);
        return Stream.of(Metric.values())
                .filter(metric -> {
                    List<Double> means = study.outcomes().stream()
                            .map(outcome -> outcome.estimate(metric).mean())
                            .distinct()
                            .toList();
                    boolean happened = metric.unit() == Metric.Unit.EVENTS && means.get(0) > 0;
                    return means.size() > 1 || happened || main.contains(metric);
                })
                .toList();
    }

    /** A variant's values, without their paths. */
    public static String labelOf(Outcome outcome) {
        return outcome.variant().values().isEmpty()
                ? outcome.variant().name()
                : outcome.variant().values().entries().values().stream()
                        .map(Axis::text)
                        .collect(Collectors.joining(", "));
    }

    private static Table byVariant(Study study) {
        List<Outcome> rows = study.outcomes();
        List<Column> columns = new ArrayList<>();
        columns.add(column("value", 0, rows, Table::labelOf));
        if (StudyWords.hasExpectations(study)) {
            columns.add(column("held", 0, rows, row -> row.held() + "/" + row.runs()));
        }
        for (Metric metric : metricsOf(study)) {
            int rank = switch (metric) {
                case errorRate, p99Ms -> 0;
                case failed, meanMs, p50Ms -> 3;
                default -> 1;
            };
            columns.add(column(
                    metric.label(),
                    rank,
                    rows,
                    row -> Numbers.of(metric, row.estimate(metric).mean())));
            if (rank == 0
                    && rows.stream()
                            .map(row -> row.estimate(metric))
                            .anyMatch(estimate -> estimate.low() < estimate.high())) {
                columns.add(column(
                        INTERVAL,
                        metric == Metric.errorRate ? 0 : 2,
                        rows,
                        row -> Numbers.interval(metric, row.estimate(metric))));
            }
        }
        if (rows.stream().anyMatch(row -> !row.causes().isEmpty())) {
            columns.add(column(
                    "main cause",
                    4,
                    rows,
                    row -> row.causes().keySet().stream()
                            .findFirst()
                            .map(Object::toString)
                            .orElse("-")));
        }
        return new Table(columns);
    }

    private static Table sideBySide(Comparison comparison) {
        List<Metric> rows = metricsOf(comparison);
        Function<Metric, Estimate> difference = comparison::difference;
        return new Table(List.of(
                column("", 0, rows, Metric::label),
                column(
                        "A",
                        0,
                        rows,
                        row -> Numbers.of(row, comparison.a().estimate(row).mean())),
                column(
                        "B",
                        0,
                        rows,
                        row -> Numbers.of(row, comparison.b().estimate(row).mean())),
                column(
                        "B - A",
                        0,
                        rows,
                        row -> Numbers.signed(row, difference.apply(row).mean())),
                column(INTERVAL, 0, rows, row -> Numbers.interval(row, difference.apply(row)))));
    }

    private static <T> Column column(String title, int rank, List<T> rows, Function<T, String> cell) {
        return new Column(title, rank, rows.stream().map(cell).toList());
    }
}
