package dev.podsim;

import dev.podsim.document.Mapping;
import dev.podsim.document.Scalar;
import dev.podsim.document.Sequence;
import dev.podsim.document.Value;
import dev.podsim.spec.Step;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.commons.text.StringEscapeUtils;

/** What happens in a scenario: an immutable list of steps. It prints as the {@code timeline:} of a scenario file. */
public record Timeline(List<Step> steps) {
    /** Copies the steps. */
    public Timeline {
        steps = List.copyOf(steps);
    }

    /** These steps, in this order. */
    public static Timeline of(List<Step> steps) {
        return new Timeline(steps);
    }

    /** These steps, in this order. */
    public static Timeline of(Step... steps) {
        return new Timeline(List.of(steps));
    }

    @Override
    public String toString() {
        return steps.isEmpty()
                ? "timeline: []"
                : steps.stream()
                        .map(step -> "\n  - " + flow(step.toDocument()))
                        .collect(Collectors.joining("", "timeline:", ""));
    }

    private static String flow(Value value) {
        if (value instanceof Mapping mapping) {
            return mapping.entries().entrySet().stream()
                    .map(entry -> flow(Value.of(entry.getKey())) + ": " + flow(entry.getValue()))
                    .collect(Collectors.joining(", ", "{", "}"));
        }
        if (value instanceof Sequence sequence) {
            return sequence.items().stream().map(Timeline::flow).collect(Collectors.joining(", ", "[", "]"));
        }
        // Java's escapes are all YAML's too.
        return ((Scalar) value).value() instanceof String text && !isPlain(text)
                ? '"' + StringEscapeUtils.escapeJava(text) + '"'
                : value.toString();
    }

    /** Whether YAML is sure to read it as text without quotes. */
    private static boolean isPlain(String text) {
        return text.matches("[a-zA-Z][\\w ./=-]*(?<! )|\\d[\\d.hms]*[hms]")
                && !text.matches("(?i)y|n|yes|no|on|off|true|false|null");
    }
}
