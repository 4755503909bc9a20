package dev.podsim.scenarios.output;

import dev.podsim.Result;
import dev.podsim.document.Problem;
import dev.podsim.document.Source;
import dev.podsim.result.Assumption;
import dev.podsim.result.Omission;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** What a run assumed and what it left out, in words. */
public final class Caveats {
    private static final int MOST_LINES = 6;
    private static final int MOST_OBJECTS = 3;
    /** Images with a registry and a digest are longer than a line. */
    private static final int LONGEST_NAME = 48;

    private Caveats() {}

    /** Each of them as a problem, for a run that may have none. */
    public static List<Problem> asProblems(Result result, Source source) {
        return asProblems(result.assumed(), result.notModelled(), source);
    }

    /** The same, of many runs. */
    public static List<Problem> asProblems(List<Assumption> assumed, List<Omission> notModelled, Source source) {
        return Stream.concat(
                        assumed.stream().map(it -> "assumed: " + it.object() + ": " + it.assumption()),
                        notModelled.stream().map(it -> "not modelled: " + it.object() + ": " + remark(it)))
                .map(message -> new Problem(source, message))
                .toList();
    }

    private static String remark(Omission omission) {
        return omission.field().isEmpty() ? omission.effect() : omission.field() + ": " + omission.effect();
    }

    /** In brief: objects of which the same is said share a line. */
    static void list(Result result, Page page) {
        list(result.assumed(), result.notModelled(), page);
    }

    /** The same, of many runs. */
    public static void list(List<Assumption> assumed, List<Omission> notModelled, Page page) {
        list("Assumed", group(assumed, Assumption::assumption, Assumption::object), page);
        list("Not modelled", group(notModelled, Caveats::remark, Omission::object), page);
    }

    private static <T> Map<String, List<String>> group(
            List<T> items, Function<T, String> remark, Function<T, String> object) {
        return items.stream()
                .collect(Collectors.groupingBy(
                        remark, LinkedHashMap::new, Collectors.mapping(object, Collectors.toList())));
    }

    private static void list(String title, Map<String, List<String>> groups, Page page) {
        if (groups.isEmpty()) {
            return;
        }
        page.heading(title);
        groups.entrySet().stream()
                .limit(MOST_LINES)
                .forEach(group -> page.paragraph("  - ", some(group.getValue()) + ": " + group.getKey()));
        if (groups.size() > MOST_LINES) {
            page.paragraph("  - ", "and " + Figures.count(groups.size() - MOST_LINES) + " more; --json lists them all");
        }
    }

    private static String some(List<String> objects) {
        int shown = objects.size() <= MOST_OBJECTS ? objects.size() : MOST_OBJECTS - 1;
        String names = objects.stream()
                .limit(shown)
                .map(name -> StringUtils.abbreviateMiddle(name, "...", LONGEST_NAME))
                .collect(Collectors.joining(", "));
        return shown == objects.size() ? names : names + " and " + Figures.count(objects.size() - shown) + " more";
    }
}
