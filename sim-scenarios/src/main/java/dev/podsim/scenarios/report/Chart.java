package dev.podsim.scenarios.report;

import dev.podsim.result.History;
import dev.podsim.result.Series;
import java.time.Duration;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Stream;

/**
 * One chart of one run.
 *
 * @param subject what it is of, such as a workload; with the topic, it finds the same chart in another run
 * @param interest how much it has to show, compared with others on its topic; 0 for nothing
 */
record Chart(Topic topic, String subject, double interest, List<Line> lines) {
    /** In the order of the page. */
    enum Topic {
        FAILURES("Failed requests", "count", Integer.MAX_VALUE),
        LATENCY("Latency of successful requests", "ms", 4),
        REQUESTS("Requests sent", "count", 4),
        BREAKERS("Open circuit breakers", "count", 4),
        GUARDED_CALLS("Rejected calls and fallbacks", "count", 4),
        REPLICAS("Replicas", "count", 6),
        CPU("CPU", "cores", 4),
        THROTTLING("Throttled CPU periods", "share", 4),
        MEMORY("Memory", "bytes", 4),
        CONNECTIONS("Database connections", "count", 4),
        LAG("Messages waiting", "count", 4),
        NODES("Nodes", "count", 1);

        final String title;
        final String unit;
        final int mostCharts;

        Topic(String title, String unit, int mostCharts) {
            this.title = title;
            this.unit = unit;
            this.mostCharts = mostCharts;
        }
    }

    /** How a line is drawn. Each has its own dash as well as its own colour. */
    enum Style {
        BARS,
        MAIN,
        SECOND,
        LIMIT
    }

    /** Each value holds from the second that {@code start} gives for its place, until the next. NaN leaves a gap. */
    record Line(String name, Style style, IntToDoubleFunction start, List<Double> values) {
        /** Of values that each cover a step. */
        static Line over(String name, Style style, Series series) {
            return new Line(name, style, i -> seconds(series.step().multipliedBy(i)), series.values());
        }

        /** Of values that were read at the end of each step. The first stands for the start too. */
        static Line sampled(String name, Style style, Series series) {
            return new Line(
                    name, style, i -> i == 0 ? 0 : seconds(series.step().multipliedBy(i + 1L)), series.values());
        }

        static Line of(String name, Style style, List<History.Change> changes) {
            return new Line(
                    name,
                    style,
                    i -> seconds(changes.get(i).time()),
                    changes.stream().map(change -> (double) change.value()).toList());
        }

        private static double seconds(Duration time) {
            return (double) time.toMillis() / 1000;
        }
    }

    /** Without the lines that have no values, such as a limit that was never set. */
    static Chart of(Topic topic, String subject, double interest, Line... lines) {
        return new Chart(
                topic,
                subject,
                interest,
                Stream.of(lines)
                        .filter(line -> figures(line.values).getCount() > 0)
                        .toList());
    }

    static DoubleSummaryStatistics figures(List<Double> values) {
        return values.stream()
                .mapToDouble(Double::doubleValue)
                .filter(Double::isFinite)
                .summaryStatistics();
    }
}
