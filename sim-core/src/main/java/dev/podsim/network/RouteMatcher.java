package dev.podsim.network;

import dev.podsim.api.networking.HttpRoute;
import dev.podsim.api.networking.HttpRouting;
import dev.podsim.api.networking.HttpRule;
import dev.podsim.api.networking.Ingress;
import dev.podsim.spec.Url;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the rule that takes a URL, among all Ingresses and HTTPRoutes. */
final class RouteMatcher {
    /** A backend, and its share of the requests from 0 to 1. */
    record Share(HttpRule.Backend backend, double share) {}

    /** The rule that was found, and where it sends requests, canaries included. */
    record Found(HttpRouting owner, HttpRule rule, List<Share> shares) {}

    private record Candidate(HttpRouting owner, HttpRule rule, int hostRank, boolean allRegex) {
        int pathRank() {
            if (rule.match() == HttpRule.Match.DEFAULT) {
                return -1;
            }
            return rule.match() == HttpRule.Match.EXACT && !allRegex
                    ? Integer.MAX_VALUE
                    : rule.path().length();
        }
    }

    private static final int NO_MATCH = -1;

    private final List<Ingress> ingresses;
    private final List<HttpRoute> httpRoutes;

    /** Each list has the oldest first, which wins a tie. */
    RouteMatcher(List<Ingress> ingresses, List<HttpRoute> httpRoutes) {
        this.ingresses = ingresses;
        this.httpRoutes = httpRoutes;
    }

    @Nullable
    Found find(Url url) {
        return Stream.concat(
                        ingressCandidates(url), httpRoutes.stream().flatMap(route -> candidates(route, url, false)))
                .filter(candidate -> candidate.rule.matchesPath(url.path(), candidate.allRegex))
                .sorted(Comparator.comparingInt(Candidate::hostRank)
                        .thenComparingInt(Candidate::pathRank)
                        .reversed())
                .findFirst()
                .map(best -> new Found(best.owner, best.rule, shares(best)))
                .orElse(null);
    }

    /** nginx picks one server by the host, and never looks at the paths of another. */
    private Stream<Candidate> ingressCandidates(Url url) {
        List<Ingress> main =
                ingresses.stream().filter(ingress -> !ingress.isCanary()).toList();
        int server =
                main.stream().mapToInt(ingress -> bestRank(ingress, url)).max().orElse(NO_MATCH);
        boolean allRegex = main.stream().anyMatch(ingress -> ingress.usesRegex() && bestRank(ingress, url) == server);
        return main.stream()
                .flatMap(ingress -> candidates(ingress, url, allRegex))
                .filter(candidate -> candidate.hostRank >= server);
    }

    private static int bestRank(Ingress ingress, Url url) {
        return ingress.hosts().stream()
                .mapToInt(host -> rank(ingress, host, url))
                .max()
                .orElse(NO_MATCH);
    }

    private static Stream<Candidate> candidates(HttpRouting owner, Url url, boolean allRegex) {
        return owner.rules().stream()
                .map(rule -> new Candidate(owner, rule, rank(owner, rule.host(), url), allRegex))
                .filter(candidate -> candidate.hostRank != NO_MATCH);
    }

    /** Higher for a closer match. A wildcard stands for one label in an Ingress, and for any number in an HTTPRoute. */
    private static int rank(HttpRouting owner, String host, Url url) {
        if (host.isEmpty()) {
            return 0;
        }
        if (!host.startsWith("*")) {
            return host.equals(url.host()) ? Integer.MAX_VALUE : NO_MATCH;
        }
        String suffix = host.substring(1);
        boolean matches = url.host().endsWith(suffix)
                && (owner instanceof HttpRoute
                        || url.host().indexOf('.') == url.host().length() - suffix.length());
        return matches ? suffix.length() : NO_MATCH;
    }

    private List<Share> shares(Candidate best) {
        if (best.owner instanceof Ingress) {
            for (Ingress canary : ingresses) {
                for (HttpRule rule : canary.isCanary() ? canary.rules() : List.<HttpRule>of()) {
                    if (rule.host().equals(best.rule.host())
                            && rule.path().equals(best.rule.path())
                            && rule.match() == best.rule.match()
                            && !rule.backends().isEmpty()) {
                        return Stream.concat(
                                        split(best.rule, 1 - canary.canaryShare()), split(rule, canary.canaryShare()))
                                .toList();
                    }
                }
            }
        }
        return split(best.rule, 1).toList();
    }

    private static Stream<Share> split(HttpRule rule, double whole) {
        double total =
                rule.backends().stream().mapToInt(HttpRule.Backend::weight).sum();
        return rule.backends().stream()
                .filter(backend -> backend.weight() > 0 && whole > 0)
                .map(backend -> new Share(backend, whole * backend.weight() / total));
    }
}
