package dev.podsim.scenarios.report;

import dev.podsim.result.Series;
import java.util.DoubleSummaryStatistics;
import java.util.List;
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

    /** {@code gauge} says that its values are as at the end of each step, and not over the whole of it. */
    record Line(String name, Style style, boolean gauge, Series series) {}

    /** Without the lines that have no values, such as a limit that was never set. */
    static Chart of(Topic topic, String subject, double interest, Line... lines) {
        return new Chart(
                topic,
                subject,
                interest,
                Stream.of(lines)
                        .filter(line -> figures(line.series).getCount() > 0)
                        .toList());
    }

    static DoubleSummaryStatistics figures(Series series) {
        return series.values().stream()
                .mapToDouble(Double::doubleValue)
                .filter(Double::isFinite)
                .summaryStatistics();
    }
}
