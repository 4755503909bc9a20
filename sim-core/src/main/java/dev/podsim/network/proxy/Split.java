package dev.podsim.network.proxy;

import dev.podsim.engine.RandomStream;
import dev.podsim.network.Request;
import java.util.List;

/** Divides requests among actions at random, by weight. */
public final class Split implements RouteAction {
    /** An action, and its weight. */
    public record Share(RouteAction action, double weight) {}

    private final RouteAction[] actions;
    private final double[] shares;

    private Split(List<Share> weighted) {
        double total = weighted.stream().mapToDouble(Share::weight).sum();
        actions = weighted.stream().map(Share::action).toArray(RouteAction[]::new);
        shares = weighted.stream().mapToDouble(share -> share.weight / total).toArray();
    }

    /** The weights must add up to more than 0. */
    public static RouteAction of(List<Share> weighted) {
        return weighted.size() == 1 ? weighted.get(0).action : new Split(weighted);
    }

    @Override
    public void take(Request request, RandomStream random) {
        double left = random.nextDouble();
        int chosen = 0;
        while (chosen < actions.length - 1 && left >= shares[chosen]) {
            left -= shares[chosen++];
        }
        actions[chosen].take(request, random);
    }
}
