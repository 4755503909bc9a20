package dev.podsim.scenarios.check.print;

import dev.podsim.scenarios.check.CheckResult;
import dev.podsim.scenarios.check.Finding;
import dev.podsim.scenarios.check.Note;
import dev.podsim.scenarios.output.HtmlReport;
import dev.podsim.scenarios.text.Figures;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;

/** A check as a page: its findings, and the drill of the worst one without its fix and with it. */
public final class CheckPage {
    private static final int MOST_LISTED = 30;

    private CheckPage() {}

    /** Leaves the stream open. */
    public static void write(CheckResult result, OutputStream out) throws IOException {
        List<String> paragraphs = new ArrayList<>();
        list(result.errors(), paragraphs);
        result.findings().stream()
                .limit(MOST_LISTED)
                .forEach(finding -> paragraphs.add(CheckWords.name(finding.workload()) + " (" + finding.source() + "): "
                        + finding.title() + ". " + finding.summary()));
        if (result.findings().size() > MOST_LISTED) {
            paragraphs.add("And " + Figures.count(result.findings().size() - MOST_LISTED) + " more.");
        }
        String title = "check: " + CheckWords.verdict(result);
        if (result.findings().isEmpty()) {
            list(result.notes().stream().filter(note -> !note.error()).toList(), paragraphs);
            HtmlReport.write(title, paragraphs, List.of(HtmlReport.Run.of("", result.example())), out);
            return;
        }
        Finding worst = result.findings().get(0);
        List<String> patch = CheckWords.patch(worst).stream()
                .map(line -> (line.startsWith("#") ? " " : "+") + line)
                .toList();
        HtmlReport.write(
                title,
                paragraphs,
                List.of(
                        HtmlReport.Run.of("Before", worst.scenario())
                                .explainedBy(new HtmlReport.Explanation(
                                        worst.title(),
                                        List.of(CheckWords.name(worst.workload()) + ": " + worst.summary()),
                                        List.of())),
                        HtmlReport.Run.of("After", worst.fix().scenario())
                                .explainedBy(new HtmlReport.Explanation(
                                        "The fix", List.of(worst.fix().advice()), patch))),
                out);
    }

    private static void list(List<Note> notes, List<String> paragraphs) {
        notes.stream()
                .limit(MOST_LISTED)
                .forEach(note -> paragraphs.add(CheckWords.name(note.workload()) + ": " + note.text()));
    }
}
