package dev.podsim.conformance;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One entry of a case's {@code expect}. It names a {@code fact} of the trace or a path into the JSON {@code result}, and
 * gives a pattern that it {@code mentions} or {@code lacks}, inclusive {@code min} and {@code max}, or else a {@code value} with an optional {@code tolerance}. Inside a list
 * or an object, the tolerance is for fractions (times) and not for whole numbers (counts). Other keys are notes.
 */
record Expected(JsonNode entry) {
    private static final double ROUNDING = 1e-9;

    boolean needsTrace() {
        return entry.has("fact");
    }

    /** What is wrong, if anything. A missing value is wrong. */
    Optional<String> difference(JsonNode facts, JsonNode result) {
        String name = entry.required(needsTrace() ? "fact" : "result").asText();
        JsonNode got = lookUp(needsTrace() ? facts : result, name);
        return holds(got)
                ? Optional.empty()
                : Optional.of(name + "\n  expected " + describe() + "\n  got      "
                        + (got.isMissingNode() ? "nothing" : got));
    }

    /** Follows a dotted path. Keys may hold dots themselves, so the longest is tried first. */
    private static JsonNode lookUp(JsonNode data, String path) {
        for (int end = path.length(); end > 0; end = path.lastIndexOf('.', end - 1)) {
            String key = path.substring(0, end);
            JsonNode inner = data.isArray() && key.matches("\\d+") ? data.path(Integer.parseInt(key)) : data.path(key);
            JsonNode found =
                    end == path.length() || inner.isMissingNode() ? inner : lookUp(inner, path.substring(end + 1));
            if (!found.isMissingNode()) {
                return found;
            }
        }
        return MissingNode.getInstance();
    }

    private boolean isRange() {
        return entry.has("min") || entry.has("max");
    }

    private boolean holds(JsonNode got) {
        if (entry.has("mentions") || entry.has("lacks")) {
            return !got.isMissingNode()
                    && (!entry.has("mentions") || finds("mentions", got))
                    && (!entry.has("lacks") || !finds("lacks", got));
        }
        if (!isRange()) {
            return matches(entry.required("value"), got, false);
        }
        double number = got.asDouble();
        return got.isNumber()
                && entry.path("min").asDouble(number) <= number
                && number <= entry.path("max").asDouble(number);
    }

    private boolean finds(String key, JsonNode got) {
        String spaced = got.toString().replace("\":", "\": ");
        return Pattern.compile(entry.get(key).asText(), Pattern.CASE_INSENSITIVE)
                .matcher(spaced)
                .find();
    }

    private boolean matches(JsonNode want, JsonNode got, boolean nested) {
        if (want.isNumber()) {
            double slack = nested && want.isIntegralNumber()
                    ? 0
                    : entry.path("tolerance").asDouble();
            return got.isNumber() && Math.abs(want.asDouble() - got.asDouble()) <= slack + ROUNDING;
        }
        if (want.getNodeType() != got.getNodeType() || want.size() != got.size()) {
            return false;
        }
        if (want.isArray()) {
            return IntStream.range(0, want.size()).allMatch(i -> matches(want.get(i), got.get(i), true));
        }
        if (want.isObject()) {
            return want.propertyStream().allMatch(field -> matches(field.getValue(), got.path(field.getKey()), true));
        }
        return want.equals(got);
    }

    private String describe() {
        if (!entry.has("value") || isRange()) {
            return Stream.of("min", "max", "mentions", "lacks")
                    .filter(entry::has)
                    .map(bound -> bound + " " + entry.get(bound))
                    .collect(Collectors.joining(", "));
        }
        return entry.get("value") + (entry.has("tolerance") ? " +-" + entry.get("tolerance") : "");
    }
}
