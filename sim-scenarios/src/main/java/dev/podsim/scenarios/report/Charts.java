package dev.podsim.scenarios.report;

import dev.podsim.api.meta.ObjectKey;
import dev.podsim.result.CauseCount;
import dev.podsim.result.ContainerUse;
import dev.podsim.result.GuardedCall;
import dev.podsim.result.Series;
import dev.podsim.scenarios.report.Chart.Line;
import dev.podsim.scenarios.report.Chart.Style;
import dev.podsim.scenarios.report.Chart.Topic;
import dev.podsim.scenarios.text.Figures;
import dev.podsim.spec.WorkloadName;
import java.time.Duration;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;

/** Makes every chart that a run could have, and says how much each has to show. */
final class Charts {
    private final Panel run;
    private final Map<String, Series> series;
    private final List<Chart> charts = new ArrayList<>();

    private Charts(Panel run) {
        this.run = run;
        series = run.result().series();
    }

    static List<Chart> of(Panel run) {
        Charts all = new Charts(run);
        all.requests();
        run.result().guardedCalls().forEach(all::call);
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
                    Line.over("p99", Style.MAIN, named(prefix + "/p99Ms")),
                    Line.over("p50", Style.SECOND, named(prefix + "/p50Ms")));
            Series sent = named(prefix + "/requests");
            add(Topic.REQUESTS, name, surge(sent), counts(sent, Style.MAIN));
        });
    }

    private void call(GuardedCall call) {
        String prefix = "calls/" + call.name();
        Series open = named(prefix + "/openBreakers");
        Series rejected = named(prefix + "/rejected");
        String step = " in " + Figures.time(rejected.step());
        add(Topic.BREAKERS, call.name(), peak(open.values()), Line.over("open or half-open", Style.MAIN, open));
        add(
                Topic.GUARDED_CALLS,
                call.name(),
                (double) (call.notPermitted() + call.bulkheadFull() + call.fallbacks()),
                Line.over("rejected" + step, Style.MAIN, rejected),
                Line.over("fallbacks" + step, Style.SECOND, named(prefix + "/fallbacks")));
    }

    private void cluster() {
        run.result().workloads().keySet().forEach(name -> {
            WorkloadName workload = workload(name);
            Line ready = count("Ready", Style.MAIN, "workloads/" + name + "/ready");
            Line wanted = count("wanted", Style.SECOND, "workloads/" + name + "/replicas");
            if (workload.isBatch()) {
                return;
            }
            boolean isShort = peak(ready.values()) < peak(wanted.values());
            add(
                    Topic.REPLICAS,
                    workload.toString(),
                    range(ready.values()) + range(wanted.values()) + (isShort ? 1 : 0),
                    ready,
                    wanted);
        });
        run.history().maxConnections().forEach((name, most) -> {
            Line open = count("open", Style.MAIN, "databases/" + name + "/connections");
            add(Topic.CONNECTIONS, name, peak(open.values()), open, Line.sampled("limit", Style.LIMIT, most));
        });
        run.result().queues().keySet().forEach(name -> {
            Line lag = count("waiting", Style.MAIN, "queues/" + name + "/lag");
            add(Topic.LAG, name, peak(lag.values()), lag);
        });
        add(Topic.NODES, "", range(named("nodes").values()), Line.sampled("nodes", Style.MAIN, named("nodes")));
    }

    private Line count(String label, Style style, String name) {
        return Line.of(label, style, run.history().counts().getOrDefault(name, List.of()));
    }

    private void container(ContainerUse use) {
        String subject = use.workload() + ", container " + use.container();
        double throttled = peak(use.throttled().values());
        double cpu = peak(use.peakCpu().values())
                / (peak(use.cpuLimit().values()) > 0 ? peak(use.cpuLimit().values()) : 1);
        add(
                Topic.CPU,
                subject,
                cpu >= 0.2 || throttled >= 0.01 ? cpu + throttled : 0,
                Line.over("busiest pod", Style.MAIN, use.peakCpu()),
                Line.over("average", Style.SECOND, use.meanCpu()),
                Line.over("limit", Style.LIMIT, use.cpuLimit()));
        add(
                Topic.THROTTLING,
                subject,
                throttled >= 0.01 ? throttled : 0,
                Line.over("throttled", Style.MAIN, use.throttled()));
        double memory = peak(use.peakMemory().values());
        double full = peak(use.memoryLimit().values()) > 0
                ? memory / peak(use.memoryLimit().values())
                : 0;
        double moved = memory > 0 ? range(use.peakMemory().values()) / memory : 0;
        add(
                Topic.MEMORY,
                subject,
                full >= 0.75 || moved >= 0.1 ? full + moved : 0,
                Line.over("peak in " + Figures.time(use.peakMemory().step()), Style.MAIN, use.peakMemory()),
                Line.over("limit", Style.LIMIT, use.memoryLimit()));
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
        return Line.over("in " + Figures.time(counts.step()), style, counts);
    }

    /** How far the counts of the whole steps move, if that is further than chance would move them; or 0. */
    private static double surge(Series counts) {
        List<Double> whole =
                counts.values().subList(0, Math.max(0, counts.values().size() - 1));
        return range(whole) > 8 * Math.sqrt(peak(whole)) ? range(whole) : 0;
    }

    private static double peak(List<Double> values) {
        return Math.max(0, Chart.figures(values).getMax());
    }

    private static double range(List<Double> values) {
        DoubleSummaryStatistics figures = Chart.figures(values);
        return Math.max(0, figures.getMax() - figures.getMin());
    }

    private static WorkloadName workload(String qualified) {
        String[] parts = qualified.split("/", 3);
        return new WorkloadName(parts[1], new ObjectKey(parts[0], parts[2]));
    }
}
