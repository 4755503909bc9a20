package dev.podsim.api.networking;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;

/** Reads Traefik's rules, which are Go expressions of matchers, {@code !}, {@code &&} and {@code ||}. */
final class TraefikRuleParser {
    private static final Pattern NAME = Pattern.compile("[A-Za-z]+");
    private static final Pattern TEXT = Pattern.compile("`([^`]*+)`|\"((?:[^\"\\\\]++|\\\\.)*+)\"");
    private static final List<String> OF_ONE_VALUE =
            List.of("Host", "HostRegexp", "Path", "PathPrefix", "PathRegexp", "Method", "ClientIP");
    private static final List<String> OF_PAIRS =
            List.of("Header", "HeaderRegexp", "Headers", "HeadersRegexp", "Query", "QueryRegexp");
    private static final int DEEPEST = 100;

    private final String text;
    private final boolean severalValues;
    private int at;

    TraefikRuleParser(String text, boolean severalValues) {
        this.text = text;
        this.severalValues = severalValues;
    }

    TraefikRule parse() {
        TraefikRule rule = any(0);
        if (!text.substring(at).isBlank()) {
            throw expected("&& or ||");
        }
        return rule;
    }

    private TraefikRule any(int depth) {
        List<TraefikRule> alternatives = new ArrayList<>();
        do {
            List<TraefikRule> all = new ArrayList<>();
            do {
                all.add(operand(depth));
            } while (skips("&&"));
            alternatives.add(all.size() == 1 ? all.get(0) : new TraefikRule.All(all));
        } while (skips("||"));
        return alternatives.size() == 1 ? alternatives.get(0) : new TraefikRule.Any(alternatives);
    }

    private TraefikRule operand(int depth) {
        if (depth > DEEPEST) {
            throw new IllegalArgumentException("it is nested more than " + DEEPEST + " levels deep");
        }
        if (skips("!")) {
            return new TraefikRule.Not(operand(depth + 1));
        }
        if (skips("(")) {
            return closed(any(depth + 1));
        }
        String name = take(NAME, "a matcher such as Host").group();
        if (!skips("(")) {
            throw expected("(");
        }
        List<TraefikRule> values = new ArrayList<>();
        do {
            Matcher value = take(TEXT, "a value in backticks");
            values.add(matcher(
                    name,
                    value.group(1) != null ? value.group(1) : value.group(2).replaceAll("\\\\(.)", "$1")));
        } while (skips(","));
        if (values.size() > 1 && !severalValues && !OF_PAIRS.contains(name)) {
            throw new IllegalArgumentException(name + " takes one value. Join several with ||");
        }
        return closed(values.size() == 1 ? values.get(0) : new TraefikRule.Any(values));
    }

    private static TraefikRule matcher(String written, String value) {
        String name = Stream.concat(OF_ONE_VALUE.stream(), OF_PAIRS.stream())
                .filter(written::equalsIgnoreCase)
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("there is no matcher " + written));
        if (name.equals("HostRegexp") || name.equals("PathRegexp")) {
            try {
                Pattern.compile(value);
            } catch (PatternSyntaxException e) {
                throw new IllegalArgumentException(value + " is not a regular expression", e);
            }
        }
        return new TraefikRule.Matcher(name, value);
    }

    private TraefikRule closed(TraefikRule rule) {
        if (!skips(")")) {
            throw expected(")");
        }
        return rule;
    }

    private boolean skips(String token) {
        while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
            at++;
        }
        boolean found = text.startsWith(token, at);
        at += found ? token.length() : 0;
        return found;
    }

    private Matcher take(Pattern token, String what) {
        skips("");
        Matcher found = token.matcher(text).region(at, text.length());
        if (!found.lookingAt()) {
            throw expected(what);
        }
        at = found.end();
        return found;
    }

    private IllegalArgumentException expected(String what) {
        return new IllegalArgumentException("expected " + what + " at character " + (at + 1));
    }
}
