package dev.podsim.api.structural;

import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** Matches patterns that are written for Go's {@code regexp}, by translating them for Java's. */
final class GoPatterns {
    private static final long MOST_STEPS = 20_000_000;
    private static final Pattern POSIX_CLASS = Pattern.compile("\\[:(\\^?)([a-z]+):]");
    private static final Pattern REPETITION = Pattern.compile("\\{\\d+(,\\d*)?}");
    private static final Pattern PERL_ONLY = Pattern.compile("\\(\\?(<[=!]|[=!>])");
    private static final Pattern GROUP_NAME = Pattern.compile("\\(\\?P?<\\w+>");
    private static final Pattern SCRIPT = Pattern.compile("\\\\([pP])\\{(\\^?)(\\w+)}");
    private static final Pattern BRACED_OR_QUOTED = Pattern.compile("\\\\x\\{\\w+}|(?s)\\\\Q.*?(\\\\E|\\z)");
    private static final Pattern OCTAL = Pattern.compile("\\\\(0[0-7]{0,2}|[1-7][0-7]{1,2})");
    private static final String GO_ESCAPES = "aAbBdDfnpPrsStvwWxz";

    private final Map<String, Pattern> compiled = new HashMap<>();

    /** Why Go refuses a pattern; empty if it does not. */
    String mistakeIn(String pattern) {
        try {
            compile(pattern);
            return "";
        } catch (PatternSyntaxException e) {
            return e.getDescription() + ": `" + pattern + "`";
        } catch (IllegalArgumentException e) {
            return String.valueOf(e.getMessage());
        }
    }

    /**
     * Whether a valid pattern matches anywhere in a text.
     *
     * @throws UnsupportedOperationException if Java's matcher, which backtracks where Go's does not, cannot finish
     */
    boolean find(String pattern, String text) {
        try {
            return compile(pattern).matcher(new Metered(text)).find();
        } catch (StackOverflowError e) {
            throw tooCostly();
        }
    }

    private static UnsupportedOperationException tooCostly() {
        return new UnsupportedOperationException("matching it takes too many steps");
    }

    private Pattern compile(String pattern) {
        return compiled.computeIfAbsent(
                pattern, go -> Pattern.compile(new Translation(go).java(), Pattern.UNIX_LINES | Pattern.UNICODE_CASE));
    }

    private static final class Translation {
        private final String go;
        private final Matcher next;
        private final StringBuilder java = new StringBuilder();
        private int position;

        Translation(String go) {
            this.go = go;
            next = POSIX_CLASS.matcher(go);
        }

        String java() {
            boolean multiline = go.contains("(?m");
            while (position < go.length()) {
                char c = go.charAt(position);
                if (c == '\\') {
                    escape();
                } else if (c == '[') {
                    characterClass();
                } else if (c == '(' && takes(PERL_ONLY)) {
                    throw new IllegalArgumentException("invalid or unsupported Perl syntax: `" + next.group() + "`");
                } else if (c == '(' && takes(GROUP_NAME)) {
                    java.append('(');
                } else if (c == '{' && takes(REPETITION)) {
                    java.append(next.group());
                } else {
                    // Java's $ also matches before a last line break.
                    java.append(c == '{' ? "\\{" : c == '$' && !multiline ? "\\z" : String.valueOf(c));
                    position++;
                }
            }
            return java.toString();
        }

        private void characterClass() {
            int first = position + (go.startsWith("[^", position) ? 2 : 1);
            java.append(go, position, first);
            position = first;
            while (position < go.length() && (go.charAt(position) != ']' || position == first)) {
                char c = go.charAt(position);
                if (c == '\\') {
                    escape();
                } else if (c == '[' && takes(POSIX_CLASS)) {
                    java.append(posixClass(next.group(2), !next.group(1).isEmpty()));
                } else {
                    java.append("[]&".indexOf(c) >= 0 ? "\\" : "").append(c);
                    position++;
                }
            }
        }

        private static String posixClass(String name, boolean negated) {
            if (name.equals("word")) {
                return negated ? "\\W" : "\\w";
            }
            String known = switch (name) {
                case "ascii" -> "ASCII";
                case "xdigit" -> "XDigit";
                default -> Character.toUpperCase(name.charAt(0)) + name.substring(1);
            };
            return (negated ? "\\P{" : "\\p{") + known + "}";
        }

        private void escape() {
            if (takes(SCRIPT)) {
                boolean negated = next.group(1).equals("P") == next.group(2).isEmpty();
                String name = next.group(3).equals("Any") ? "all" : "Is" + next.group(3);
                java.append(negated ? "\\P{" : "\\p{").append(name).append('}');
            } else if (takes(BRACED_OR_QUOTED)) {
                java.append(next.group());
            } else if (takes(OCTAL)) {
                java.append("\\x{" + Integer.toHexString(Integer.parseInt(next.group(1), 8)) + "}");
            } else {
                String escape = go.substring(position, Math.min(go.length(), position + 2));
                char c = escape.charAt(escape.length() - 1);
                if (Character.isLetterOrDigit(c) && GO_ESCAPES.indexOf(c) < 0) {
                    throw new IllegalArgumentException("invalid escape sequence: `" + escape + "`");
                }
                java.append(c == 'v' ? "\\x0B" : escape);
                position += escape.length();
            }
        }

        private boolean takes(Pattern token) {
            boolean found = next.usePattern(token).region(position, go.length()).lookingAt();
            position = found ? next.end() : position;
            return found;
        }
    }

    /** A text that counts how often it is read. */
    private static final class Metered implements CharSequence {
        private final String text;
        private long steps;

        Metered(String text) {
            this.text = text;
        }

        @Override
        public char charAt(int index) {
            if (++steps > MOST_STEPS) {
                throw tooCostly();
            }
            return text.charAt(index);
        }

        @Override
        public int length() {
            return text.length();
        }

        @Override
        public CharSequence subSequence(int start, int end) {
            return text.subSequence(start, end);
        }

        @Override
        public String toString() {
            return text;
        }
    }
}
