package dev.podsim.scenarios.check.print;

import dev.podsim.document.Mapping;
import dev.podsim.scenarios.check.CheckResult;
import dev.podsim.scenarios.check.Finding;
import dev.podsim.scenarios.check.Note;
import dev.podsim.scenarios.output.ResultJson;

/** A check as {@code --json} prints it. */
public final class CheckJson {
    private CheckJson() {}

    /** The whole result. */
    public static Mapping of(CheckResult result) {
        return Mapping.of("passed", result.passed(), "workloads", result.workloads())
                .with(
                        "findings",
                        result.findings().stream().map(CheckJson::finding).toList())
                .with(
                        "accepted",
                        result.accepted().stream().map(CheckJson::finding).toList())
                .with("notes", result.notes().stream().map(CheckJson::note).toList())
                .withAll(ResultJson.caveats(result.assumed(), result.notModelled()))
                .with("runs", result.runs());
    }

    private static Mapping finding(Finding finding) {
        Finding.Fix fix = finding.fix();
        return Mapping.of("workload", finding.workload(), "drill", finding.drill(), "cause", finding.cause())
                .with("failed", finding.failed())
                .with("when", finding.when())
                .with("source", finding.source().toString())
                .with("title", finding.title())
                .with("summary", finding.summary())
                .with("followsFixes", finding.followsFixes())
                .with(
                        "fix",
                        Mapping.of(
                                "object",
                                fix.object(),
                                "creates",
                                fix.creates(),
                                "patch",
                                fix.patch(),
                                "failed",
                                fix.failed()));
    }

    private static Mapping note(Note note) {
        return Mapping.of("workload", note.workload(), "drill", note.drill(), "warning", note.warning())
                .with("error", note.error())
                .with("source", note.source().toString())
                .with("text", note.text());
    }
}
