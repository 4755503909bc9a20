package dev.podsim.api.networking;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** The rule of a Traefik router, such as {@code Host(`shop.example`) && PathPrefix(`/cart`)}. */
public sealed interface TraefikRule {
    /** Whether it takes a request that has no headers and no query. */
    boolean matches(String method, String host, String path);

    /** The hosts that it can match. An empty one stands for any. */
    List<String> hosts();

    /** What every path that it matches begins with. */
    String pathBeginning();

    /**
     * Reads a rule.
     *
     * @param syntax {@code v2} lets a matcher have several values
     * @throws IllegalArgumentException if Traefik would not accept it
     */
    static TraefikRule parse(String text, String syntax) {
        return new TraefikRuleParser(text, syntax.equals("v2")).parse();
    }

    /** One matcher, such as {@code Host}, with its value. */
    record Matcher(String name, String value) implements TraefikRule {
        @Override
        public boolean matches(String method, String host, String path) {
            return switch (name) {
                case "Host" ->
                    HostIndex.hostsMatching(host, HostIndex.Wildcard.ONE_LABEL)
                            .contains(value.toLowerCase(Locale.ROOT));
                case "HostRegexp" -> Pattern.compile(value).matcher(host).find();
                case "Path" -> path.equals(value);
                case "PathPrefix" -> path.startsWith(value);
                case "PathRegexp" -> Pattern.compile(value).matcher(path).find();
                case "Method" -> method.equalsIgnoreCase(value);
                default -> false;
            };
        }

        @Override
        public List<String> hosts() {
            return List.of(name.equals("Host") ? value.toLowerCase(Locale.ROOT) : "");
        }

        @Override
        public String pathBeginning() {
            return name.equals("Path") || name.equals("PathPrefix") ? value : "";
        }
    }

    /** Rules joined by {@code &&}. */
    record All(List<TraefikRule> rules) implements TraefikRule {
        @Override
        public boolean matches(String method, String host, String path) {
            return rules.stream().allMatch(rule -> rule.matches(method, host, path));
        }

        @Override
        public List<String> hosts() {
            return rules.stream()
                    .map(TraefikRule::hosts)
                    .filter(hosts -> !hosts.contains(""))
                    .findFirst()
                    .orElse(List.of(""));
        }

        @Override
        public String pathBeginning() {
            return rules.stream()
                    .map(TraefikRule::pathBeginning)
                    .max(Comparator.comparingInt(String::length))
                    .orElse("");
        }
    }

    /** Rules joined by {@code ||}. */
    record Any(List<TraefikRule> rules) implements TraefikRule {
        @Override
        public boolean matches(String method, String host, String path) {
            return rules.stream().anyMatch(rule -> rule.matches(method, host, path));
        }

        @Override
        public List<String> hosts() {
            return rules.stream()
                    .flatMap(rule -> rule.hosts().stream())
                    .distinct()
                    .toList();
        }

        @Override
        public String pathBeginning() {
            String common = rules.get(0).pathBeginning();
            for (TraefikRule rule : rules) {
                String own = rule.pathBeginning();
                while (!own.startsWith(common)) {
                    common = common.substring(0, common.length() - 1);
                }
            }
            return common;
        }
    }

    /** A rule after {@code !}. */
    record Not(TraefikRule rule) implements TraefikRule {
        @Override
        public boolean matches(String method, String host, String path) {
            return !rule.matches(method, host, path);
        }

        @Override
        public List<String> hosts() {
            return List.of("");
        }

        @Override
        public String pathBeginning() {
            return "";
        }
    }
}
