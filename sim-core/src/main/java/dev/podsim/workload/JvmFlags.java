package dev.podsim.workload;

import dev.podsim.api.core.Container;
import dev.podsim.api.meta.Quantity;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The flags that a JVM in a container would get, as far as its manifest shows them.
 *
 * @param text all of them, in the order in which the JVM takes them
 * @param byConvention the variables with a heap flag that the image's entry point is taken to pass on
 */
public record JvmFlags(String text, List<String> byConvention) {
    private static final double DEFAULT_SHARE = 0.25;
    private static final String SIZE = "(\\d{1,15})([kmgtKMGT]?)";
    private static final Pattern MAX_HEAP = Pattern.compile("-(?:Xmx|XX:MaxHeapSize=)" + SIZE);
    private static final Pattern FIRST_HEAP = Pattern.compile("-(?:Xms|XX:InitialHeapSize=)" + SIZE);
    private static final Pattern MAX_SHARE = Pattern.compile("-XX:MaxRAMPercentage=(\\d{1,3}(?:\\.\\d+)?)");
    private static final Pattern RUNS_JAVA = Pattern.compile("(?:^|[\\s/;&])java(?:\\s|$)");
    private static final Pattern VARIABLE = Pattern.compile("\\$\\{?(\\w+)}?");
    private static final Pattern CONVENTIONAL =
            Pattern.compile("\\w*(JAVA|JVM|CATALINA|HEAP)_(OPTS|ARGS)\\w*|(JAVA|JVM)_OPTIONS");

    /** Reads the variables that a JVM reads by itself, the command line, and the variables that a script would pass. */
    public static JvmFlags of(Container container) {
        Map<String, String> env = container.env();
        List<String> words = container.commandLine();
        String command = String.join(" ", words);
        if (words.stream().anyMatch(word -> word.matches("-[a-z]*c"))) {
            command = VARIABLE.matcher(command)
                    .replaceAll(name -> Matcher.quoteReplacement(env.getOrDefault(name.group(1), "")));
        }
        List<String> conventional = RUNS_JAVA.matcher(command).find()
                ? List.of()
                : env.keySet().stream()
                        .filter(name -> CONVENTIONAL.matcher(name).matches() && sizesHeap(env.getOrDefault(name, "")))
                        .sorted()
                        .toList();
        return new JvmFlags(
                String.join(
                        " ",
                        env.getOrDefault("JAVA_TOOL_OPTIONS", ""),
                        env.getOrDefault("JDK_JAVA_OPTIONS", ""),
                        String.join(" ", conventional.stream().map(env::get).toList()),
                        command,
                        env.getOrDefault("_JAVA_OPTIONS", "")),
                conventional);
    }

    /** Whether any of them says how large the heap is. */
    public boolean sizesHeap() {
        return sizesHeap(text);
    }

    /** As in the JVM: a size beats a percentage, a later flag an earlier one, and the first size raises a default. */
    public long maxHeap(long visibleMemory) {
        MatchResult size = last(MAX_HEAP, text);
        if (size != null) {
            return bytes(size);
        }
        MatchResult percent = last(MAX_SHARE, text);
        MatchResult first = last(FIRST_HEAP, text);
        double share = percent == null ? DEFAULT_SHARE : Double.parseDouble(percent.group(1)) / 100;
        return Math.max((long) (share * visibleMemory), first == null ? 0 : bytes(first));
    }

    private static boolean sizesHeap(String flags) {
        return last(MAX_HEAP, flags) != null || last(MAX_SHARE, flags) != null || last(FIRST_HEAP, flags) != null;
    }

    private static long bytes(MatchResult size) {
        String unit = size.group(2).toUpperCase(Locale.ROOT);
        return Quantity.parse(size.group(1) + (unit.isEmpty() ? "" : unit + "i"))
                .units();
    }

    private static @Nullable MatchResult last(Pattern flag, String flags) {
        return flag.matcher(flags).results().reduce((earlier, later) -> later).orElse(null);
    }

    /** A variable may hold a Secret's value. */
    @Override
    public String toString() {
        return "JVM flags";
    }
}
