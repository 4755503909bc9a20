package dev.podsim.scenarios.check.print;

import dev.podsim.scenarios.Terminal;
import dev.podsim.scenarios.check.CheckResult;
import dev.podsim.scenarios.check.Finding;
import dev.podsim.scenarios.check.Note;
import dev.podsim.scenarios.text.Caveats;
import dev.podsim.scenarios.text.Figures;
import dev.podsim.scenarios.text.Grade;
import dev.podsim.scenarios.text.Page;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/** A check for a terminal: each fault once, worst first, with the other workloads that have it. */
public final class CheckText {
    private static final int MOST_NAMED = 4;
    private static final int MOST_WARNINGS = 4;

    private final Page page;
    private final boolean all;

    private CheckText(Terminal terminal, boolean all) {
        page = new Page(terminal);
        this.all = all;
    }

    /** With {@code all}, every finding has its own figures and patch, and every note is shown. */
    public static String of(CheckResult result, boolean all, Terminal terminal) {
        return new CheckText(terminal, all).write(result);
    }

    private String write(CheckResult result) {
        Grade.of(true, result.passed()).announce(CheckWords.verdict(result), page);
        notes("Broken as it is", result.errors(), result.errors().size());
        Map<String, List<Finding>> faults = result.findings().stream()
                .collect(Collectors.groupingBy(Finding::title, LinkedHashMap::new, Collectors.toList()));
        faults.values().forEach(this::fault);
        List<Note> warnings = result.notes().stream().filter(Note::warning).toList();
        notes("For you to judge", warnings, all ? warnings.size() : MOST_WARNINGS);
        boolean roomy = all || (result.workloads().size() == 1 && faults.size() < 3);
        List<Note> information = result.notes().stream()
                .filter(note -> note.level() == Note.Level.INFORMATION)
                .toList();
        if (roomy) {
            notes("Measured, and no fault of the manifests", information, information.size());
        }
        Caveats.list(roomy ? result.assumed() : List.of(), result.notModelled(), page);
        page.blank();

        page.paragraph(
                "",
                Figures.count(result.runs(), "simulation") + ". "
                        + (result.findings().isEmpty()
                                ? ""
                                : "The fixes were also proved together; --fix DIR writes them out. ")
                        + (roomy
                                ? ""
                                : "--all shows each finding, " + Figures.count(information.size(), "note")
                                        + " and what was assumed."));
        return page.toString();
    }

    /** A finding that shows in the manifests as they are makes the better example. */
    private void fault(List<Finding> findings) {
        List<Finding> sorted = findings.stream()
                .sorted(Comparator.comparing(Finding::followsFixes))
                .toList();
        Finding first = sorted.get(0);
        page.heading(first.title() + " (" + first.drill() + ", " + first.cause() + ")");
        for (Finding finding : all ? sorted : List.of(first)) {
            page.line("  ", finding.source() + ": " + CheckWords.name(finding.workload()), Page.Ink.PLAIN);
            page.paragraph("  ", CheckWords.measured(finding));
            CheckWords.patch(finding)
                    .forEach(
                            line -> page.folded("      ", line, line.startsWith("#") ? Page.Ink.PLAIN : Page.Ink.GOOD));
        }
        if (!all && sorted.size() > 1) {
            List<String> others = sorted.stream()
                    .skip(1)
                    .map(finding -> StringUtils.substringAfterLast(finding.workload(), '/'))
                    .toList();
            page.paragraph("  Also: ", Figures.some(others, MOST_NAMED));
        }
    }

    private void notes(String title, List<Note> notes, int most) {
        if (notes.isEmpty()) {
            return;
        }
        page.heading(title);
        String workload = "";
        for (Note note : notes.subList(0, Math.min(most, notes.size()))) {
            if (!note.workload().equals(workload)) {
                workload = note.workload();
                page.line("  ", note.source() + ": " + CheckWords.name(workload), Page.Ink.PLAIN);
            }
            page.paragraph("  - ", note.text());
        }
        if (notes.size() > most) {
            page.paragraph("  ", "And " + Figures.count(notes.size() - most) + " more.");
        }
    }
}
