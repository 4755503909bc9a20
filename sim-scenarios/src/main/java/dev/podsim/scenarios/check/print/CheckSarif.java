package dev.podsim.scenarios.check.print;

import dev.podsim.document.Mapping;
import dev.podsim.document.Source;
import dev.podsim.scenarios.check.CheckResult;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A check as SARIF 2.1.0, for code scanning. Findings are errors, and an accepted one is suppressed. */
public final class CheckSarif {
    private CheckSarif() {}

    /** The whole log. */
    public static Mapping of(CheckResult result) {
        Map<String, Mapping> rules = new TreeMap<>();
        List<Mapping> results = new ArrayList<>();
        Stream.concat(result.findings().stream(), result.accepted().stream()).forEach(finding -> {
            String rule = finding.drill() + "/" + finding.cause();
            rules.putIfAbsent(
                    rule,
                    Mapping.of(
                            "id",
                            rule,
                            "shortDescription",
                            text(finding.title()),
                            "help",
                            text(finding.fix().advice())));
            String message =
                    CheckWords.name(finding.workload()) + ": " + finding.title() + ". " + CheckWords.whole(finding);
            Mapping entry = entry(rule, "error", message, finding.source());
            results.add(
                    finding.accepted() ? entry.with("suppressions", List.of(Mapping.of("kind", "inSource"))) : entry);
        });
        result.notes().stream().filter(note -> note.error() || note.warning()).forEach(note -> {
            String rule = note.error() ? "broken" : "judge";
            String title = note.error()
                    ? "A workload that cannot serve as it is"
                    : "A fault without a proved patch, or a drill not run";
            rules.putIfAbsent(rule, Mapping.of("id", rule, "shortDescription", text(title)));
            String message = CheckWords.name(note.workload()) + ": " + note.text();
            results.add(entry(rule, note.error() ? "error" : "warning", message, note.source()));
        });
        Mapping tool = Mapping.of("driver", Mapping.of("name", "podsim", "rules", rules.values()));
        return Mapping.of("version", "2.1.0", "runs", List.of(Mapping.of("tool", tool, "results", results)));
    }

    private static Mapping entry(String rule, String level, String message, Source source) {
        Mapping place = Mapping.of(
                "artifactLocation",
                Mapping.of("uri", uriOf(source.file())),
                "region",
                Mapping.of("startLine", Math.max(1, source.line())));
        // Brackets would make a link of the user's text.
        return Mapping.of("ruleId", rule, "level", level, "message", text(message.replaceAll("[\\[\\]]", "\\\\$0")))
                .with("locations", List.of(Mapping.of("physicalLocation", place)));
    }

    private static String uriOf(String file) {
        return Stream.of(file.split("[/\\\\]", -1))
                .map(part -> URLEncoder.encode(part, StandardCharsets.UTF_8).replace("+", "%20"))
                .collect(Collectors.joining("/"));
    }

    private static Mapping text(String words) {
        return Mapping.of("text", words);
    }
}
