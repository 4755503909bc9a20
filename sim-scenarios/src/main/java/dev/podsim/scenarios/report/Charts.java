package dev.podsim.scenarios.report;

import dev.podsim.api.meta.ObjectKey;
import dev.podsim.result.CauseCount;
import dev.podsim.result.ContainerUse;
import dev.podsim.result.Series;
import dev.podsim.scenarios.output.Figures;
import dev.podsim.scenarios.report.Chart.Line;
import dev.podsim.scenarios.report.Chart.Style;
import dev.podsim.scenarios.report.Chart.Topic;
import dev.podsim.spec.WorkloadName;
import java.time.Duration;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;

/** Makes every chart that a run could have, and says how much each has to show. */
final class Charts {
    private final HtmlReport.Run run;
    private final Map<String, Series> series;
    private final List<Chart> charts = new ArrayList<>();

    private Charts(HtmlReport.Run run) {
        this.run = run;
        series = run.result().series();
    }

    static List<Chart> of(HtmlReport.Run run) {
        Charts all = new Charts(run);
        all.requests();
        all.cluster();
        run.history().containers().forEach(all::container);
        return all.charts;
    }

    private void requests() {
        for (CauseCount count : run.result().causes()) {
            Series failed = run.history().failures().get(count.cause());
            if (failed != null) {
                add(Topic.FAILURES, count.cause().toString(), (double) count.failed(), counts(failed, Style.BARS));
            }
        }
        run.result().traffic().forEach((name, requests) -> {
            String prefix = "traffic/" + name;
            add(
                    Topic.LATENCY,
                    name,
                    (double) requests.succeeded(),
                    new Line("p99", Style.MAIN, false, named(prefix + "/p99Ms")),
                    new Line("p50", Style.SECOND, false, named(prefix + "/p50Ms")));
            Series sent = named(prefix + "/requests");
            add(Topic.REQUESTS, name, surge(sent), counts(sent, Style.MAIN));
        });
    }

    private void cluster() {
        run.result().workloads().keySet().forEach(name -> {
            Series ready = named("workloads/" + name + "/ready");
            Series wanted = named("workloads/" + name + "/replicas");
            boolean isShort =
                    Chart.figures(ready).getMax() < Chart.figures(wanted).getMax();
            boolean batch = name.contains("/Job/") || name.contains("/CronJob/");
            add(
                    Topic.REPLICAS,
                    asKubectlNamesIt(name),
                    batch ? 0 : range(ready) + range(wanted) + (isShort ? 1 : 0),
                    new Line("Ready", Style.MAIN, true, ready),
                    new Line("wanted", Style.SECOND, true, wanted));
        });
        run.history().maxConnections().forEach((name, most) -> {
            Series open = named("databases/" + name + "/connections");
            add(
                    Topic.CONNECTIONS,
                    name,
                    peak(open),
                    new Line("open", Style.MAIN, true, open),
                    new Line("limit", Style.LIMIT, true, most));
        });
        run.result().queues().keySet().forEach(name -> {
            Series lag = named("queues/" + name + "/lag");
            add(Topic.LAG, name, peak(lag), new Line("lag", Style.MAIN, true, lag));
        });
        add(Topic.NODES, "", range(named("nodes")), new Line("nodes", Style.MAIN, true, named("nodes")));
    }

    private void container(ContainerUse use) {
        String subject = use.workload() + ", container " + use.container();
        double throttled = peak(use.throttled());
        double cpu = peak(use.peakCpu()) / (peak(use.cpuLimit()) > 0 ? peak(use.cpuLimit()) : 1);
        add(
                Topic.CPU,
                subject,
                cpu >= 0.2 || throttled >= 0.01 ? cpu + throttled : 0,
                new Line("busiest pod", Style.MAIN, false, use.peakCpu()),
                new Line("average", Style.SECOND, false, use.meanCpu()),
                new Line("limit", Style.LIMIT, false, use.cpuLimit()));
        add(
                Topic.THROTTLING,
                subject,
                throttled >= 0.01 ? throttled : 0,
                new Line("throttled", Style.MAIN, false, use.throttled()));
        double memory = peak(use.peakMemory());
        double full = peak(use.memoryLimit()) > 0 ? memory / peak(use.memoryLimit()) : 0;
        double moved = memory > 0 ? range(use.peakMemory()) / memory : 0;
        add(
                Topic.MEMORY,
                subject,
                full >= 0.75 || moved >= 0.1 ? full + moved : 0,
                new Line("fullest pod", Style.MAIN, true, use.peakMemory()),
                new Line("limit", Style.LIMIT, true, use.memoryLimit()));
    }

    private void add(Topic topic, String subject, double interest, Line... lines) {
        Chart chart = Chart.of(topic, subject, interest, lines);
        if (!chart.lines().isEmpty()) {
            charts.add(chart);
        }
    }

    private Series named(String name) {
        return series.getOrDefault(name, new Series(Duration.ZERO, List.of()));
    }

    private static Line counts(Series counts, Style style) {
        return new Line("per " + Figures.time(counts.step()), style, false, counts);
    }

    /** How far the counts of the whole steps move, if that is further than chance would move them; or 0. */
    private static double surge(Series counts) {
        Series whole = new Series(
                counts.step(),
                counts.values().subList(0, Math.max(0, counts.values().size() - 1)));
        return range(whole) > 8 * Math.sqrt(peak(whole)) ? range(whole) : 0;
    }

    private static double peak(Series series) {
        return Math.max(0, Chart.figures(series).getMax());
    }

    private static double range(Series series) {
        DoubleSummaryStatistics figures = Chart.figures(series);
        return Math.max(0, figures.getMax() - figures.getMin());
    }

    private static String asKubectlNamesIt(String qualified) {
        String[] parts = qualified.split("/", 3);
        return new WorkloadName(parts[1], new ObjectKey(parts[0], parts[2])).toString();
    }
}
