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
        int server = main.stream()
                .mapToInt(ingress -> ingress.rank(url.host()))
                .max()
                .orElse(HttpRouting.NO_MATCH);
        boolean allRegex = main.stream().anyMatch(ingress -> ingress.usesRegex() && ingress.rank(url.host()) == server);
        return main.stream()
                .flatMap(ingress -> candidates(ingress, url, allRegex))
                .filter(candidate -> candidate.hostRank >= server);
    }

    private static Stream<Candidate> candidates(HttpRouting owner, Url url, boolean allRegex) {
        return owner.rules().stream()
                .map(rule -> new Candidate(owner, rule, owner.rank(rule.host(), url.host()), allRegex))
                .filter(candidate -> candidate.hostRank != HttpRouting.NO_MATCH);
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
                .filter(backend -> backend.weight() > 0)
                .map(backend -> new Share(backend, whole * backend.weight() / total));
    }
}
