package dev.podsim.scenarios.remedy;

import dev.podsim.api.Manifest;
import dev.podsim.api.core.ConfigMap;
import dev.podsim.api.meta.Quantity;
import dev.podsim.document.Mapping;
import dev.podsim.document.Value;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Changes to the flag that sizes a JVM's heap, wherever the manifests have it. */
final class HeapRemedies {
    private static final Pattern FLAG =
            Pattern.compile("-Xmx\\d+[kmgtKMGT]?|-XX:MaxHeapSize=\\d+[kmgtKMGT]?|-XX:MaxRAMPercentage=([\\d.]+)");

    private HeapRemedies() {}

    static List<ProposedChange> smallerHeap(Suspect suspect) {
        TargetContainer target = suspect.target();
        long limit = target.limits().memoryBytes() >> 20;
        if (limit == 0 || suspect.app().memory().heap() == null) {
            return List.of();
        }
        return Stream.of(70, 60, 50, 35)
                .map(percent -> new ProposedChange(
                        "Keep the heap of " + target + " to " + percent + "% of its memory limit, if its live data fits"
                                + " in that. A JVM needs room beside its heap.",
                        patches(target, text -> FLAG.matcher(text).replaceAll(flag -> lowered(flag, percent, limit)))))
                .filter(change -> !change.patches().isEmpty())
                .toList();
    }

    private static String lowered(MatchResult flag, int percent, long limitMebibytes) {
        if (flag.group(1) != null) {
            return new BigDecimal(flag.group(1)).intValue() > percent
                    ? "-XX:MaxRAMPercentage=" + percent
                    : flag.group();
        }
        String size = flag.group().replaceFirst("\\D+", "").toUpperCase(Locale.ROOT);
        long present = Quantity.parse(size.matches("\\d+") ? size : size + "i").units() >> 20;
        long wanted = limitMebibytes * percent / 100;
        return present > wanted ? "-Xmx" + wanted + "m" : flag.group();
    }

    private static List<Patch> patches(TargetContainer target, UnaryOperator<String> edit) {
        Mapping written = target.written();
        List<Mapping> env = written.sequence("env").mappings().stream()
                .map(each -> Mapping.of("name", each.text("name"), "value", edit.apply(each.text("value"))))
                .filter(each -> !each.text("value").isEmpty()
                        && !written.sequence("env").items().contains(each))
                .toList();
        Mapping fields = Mapping.of("env", env.isEmpty() ? null : env);
        for (String key : List.of("command", "args")) {
            List<String> words =
                    written.sequence(key).items().stream().map(Value::toString).toList();
            List<String> edited = words.stream().map(edit).toList();
            fields = edited.equals(words) ? fields : fields.with(key, edited);
        }
        List<Patch> patches = new ArrayList<>(fields.isEmpty() ? List.of() : List.of(target.inContainer(fields)));
        for (Manifest companion : target.subject().companions()) {
            if (companion.object() instanceof ConfigMap config) {
                Map<String, String> changed = new TreeMap<>(config.variables());
                changed.replaceAll((name, text) -> edit.apply(text));
                changed.entrySet().removeAll(config.variables().entrySet());
                if (!changed.isEmpty()) {
                    patches.add(Patch.of(companion, Mapping.of("data", changed)));
                }
            }
        }
        return patches;
    }
}
